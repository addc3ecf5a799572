package dev.orrery.internal.layer;

import dev.orrery.Box;
import dev.orrery.DoubleLayer;
import dev.orrery.IntLayer;
import dev.orrery.Layer;

/** A layer as the kernel sees it. */
public sealed interface LayerDef extends Layer {
  LayerSpec spec();

  @Override
  default String name() {
    return spec().name();
  }

  @Override
  default Box bounds() {
    return spec().bounds();
  }

  /** A layer of whole numbers. */
  record OfInts(LayerSpec spec) implements LayerDef, IntLayer {
    @Override
    public IntLayer withBlank(int blank) {
      return new OfInts(spec.withBlank(blank));
    }
  }

  /** A layer of real numbers. */
  record OfDoubles(LayerSpec spec) implements LayerDef, DoubleLayer {
    @Override
    public DoubleLayer withBlank(double blank) {
      return new OfDoubles(spec.withBlank(blank));
    }
  }
}
