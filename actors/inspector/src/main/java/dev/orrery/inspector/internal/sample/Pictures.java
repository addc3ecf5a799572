package dev.orrery.inspector.internal.sample;

import dev.orrery.DimensionView;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.WorldView;
import dev.orrery.inspector.internal.http.Rejection;
import dev.orrery.internal.inspect.Inspection;
import dev.orrery.internal.inspect.Inspection.FrozenLayer;
import dev.orrery.internal.world.WorldState;
import dev.orrery.runtime.internal.host.SimulationHandle;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The snapshots that routes read: one of all but the layers, and one of each layer on view. The
 * lock guards the layers, which the server's threads and its timer all reach.
 */
public final class Pictures {
  private static final double SHARE_OF_WORLD = 0.02;
  private static final double SHARE_OF_LAYER = 0.005;
  private static final int MAX_LAYERS = 4;
  private static final long LAYER_LIFE_NANOS = TimeUnit.SECONDS.toNanos(30);

  /** Whoever makes an answer from a picture holds it, so that answers take one core at most. */
  public final Semaphore turn = new Semaphore(1, true);

  private final SimulationHandle handle;
  private final Sample<Picture> world;
  private final Map<LayerKey, OnView> layers = new LinkedHashMap<>();

  private record LayerKey(int ordinal, Layer layer) {}

  private record OnView(Sample<FrozenLayer> sample, long askedNanos) {}

  public Pictures(SimulationHandle handle) {
    this.handle = handle;
    world = new Sample<>(handle, SHARE_OF_WORLD, Pictures::takeWorld);
  }

  /** Keeps the world's picture from growing old, and lets go of layers that nobody looks at. */
  public void renew() {
    world.renew();
    forgetLayers();
  }

  /** Takes the last pictures of a world whose clock has ended, on the thread that is closing it. */
  public synchronized void finish() {
    world.finish();
    layers.values().forEach(layer -> layer.sample.finish());
  }

  /** Throws if the world has not been seen at a boundary yet. */
  public Picture world() {
    return world.fresh().orElseThrow(Sample::notYet);
  }

  /**
   * The cells of a layer of one of a picture's dimensions. They are taken apart from the picture.
   */
  public FrozenLayer layer(Picture picture, String dimension, String name) {
    Inspection seen = picture.inspection();
    return sampleOf(
            new LayerKey(seen.ordinalOf(dimension).orElseThrow(), seen.layer(dimension, name)))
        .fresh()
        .orElseThrow(Sample::notYet);
  }

  private synchronized Sample<FrozenLayer> sampleOf(LayerKey key) {
    OnView known = layers.remove(key);
    Sample<FrozenLayer> sample =
        known != null
            ? known.sample
            : new Sample<>(handle, SHARE_OF_LAYER, (state, last) -> takeLayer(state, key, last));
    layers.put(key, new OnView(sample, System.nanoTime()));
    forgetLayers();
    return sample;
  }

  private synchronized void forgetLayers() {
    layers.values().removeIf(layer -> System.nanoTime() - layer.askedNanos > LAYER_LIFE_NANOS);
    if (layers.size() > MAX_LAYERS) {
      layers.remove(layers.keySet().iterator().next());
    }
  }

  private static Sample.Taken<Picture> takeWorld(WorldState world, @Nullable Picture last) {
    Inspection inspection = new Inspection(world);
    return new Sample.Taken<>(new Picture(inspection, world.changes()), inspection.bytes());
  }

  /** Few of a layer's pages change, as a rule, so it goes by how many did since the last time. */
  private static Sample.Taken<FrozenLayer> takeLayer(
      WorldState world, LayerKey key, @Nullable FrozenLayer last) {
    FrozenLayer cells = Inspection.freezeLayer(world, key.ordinal, key.layer);
    return new Sample.Taken<>(cells, last == null ? 0 : cells.bytesNotSharedWith(last));
  }

  /**
   * The world at one boundary, without its layers.
   *
   * @param version differs between two pictures of one simulation, if the world may
   */
  public record Picture(Inspection inspection, long version) {
    public WorldView world() {
      return inspection.view();
    }

    /** The dimension that a request names, which is rejected if there is none. */
    public DimensionView dimension(String name) {
      if (inspection.ordinalOf(name).isEmpty()) {
        throw Rejection.unknown("dimension", name, world().dimensionNames());
      }
      return world().dimension(name);
    }

    /** The kinds that have any entity in a dimension, in the model's order. */
    public List<Kind> kindsIn(DimensionView dimension) {
      return inspection.kinds().stream().filter(kind -> dimension.count(kind) > 0).toList();
    }
  }
}
