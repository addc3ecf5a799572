package dev.orrery.internal.state;

import dev.orrery.Upgrade;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.layer.LayerSpec;
import dev.orrery.internal.page.CopyMode;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The layers of one dimension, in the order of declaration. */
public record Layers(Map<LayerSpec, LayerCells> layers) implements StatePart {
  public static final String NAME = "layers";

  /** Most dimensions have none, and then share this. */
  public static final Layers NONE = new Layers(Map.of());

  /** A blank layer for each declaration. */
  public static Layers of(Collection<LayerSpec> declared) {
    return of(declared, LayerCells::new);
  }

  private static Layers of(
      Collection<LayerSpec> declared, Function<LayerSpec, LayerCells> cellsOf) {
    if (declared.isEmpty()) {
      return NONE;
    }
    Map<LayerSpec, LayerCells> layers = new LinkedHashMap<>();
    declared.forEach(spec -> layers.put(spec, cellsOf.apply(spec)));
    return new Layers(layers);
  }

  /** The cells of a layer, or null if it is not declared here. */
  public @Nullable LayerCells get(LayerSpec spec) {
    return layers.get(spec);
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Layers share(CopyMode mode) {
    return of(layers.keySet(), spec -> Objects.requireNonNull(get(spec)).share());
  }

  /** A {@linkplain LayerCells#draft draft} of each layer. */
  public Layers drafts() {
    return of(layers.keySet(), spec -> Objects.requireNonNull(get(spec)).draft());
  }

  @Override
  public void addTo(Hasher hasher) {
    layers.values().forEach(cells -> cells.addTo(hasher));
  }

  @Override
  public LongSupplier checksum(ChecksumContext context) {
    Map<String, LongSupplier> covered = new HashMap<>();
    layers.forEach(
        (spec, cells) -> {
          if (context.covers().test(Upgrade.Part.LAYER, spec.name())) {
            covered.put(spec.name(), cells.checksum());
          }
        });
    return ChecksumContext.sumByName(covered);
  }

  @Override
  public long bytes() {
    long bytes = 0;
    for (LayerCells cells : layers.values()) {
      bytes += cells.bytes();
    }
    return bytes;
  }

  @Override
  public void writeTo(StateWriter out) {
    out.layers(NAME, layers.values());
  }

  @Override
  public Layers readFrom(StateReader in) {
    Layers read = of(layers.keySet());
    in.layers(NAME, read.layers.values());
    return read;
  }
}
