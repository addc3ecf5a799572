package dev.orrery.inspector.internal.sample;

import dev.orrery.DimensionView;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.WorldView;
import dev.orrery.inspector.internal.http.Rejection;
import dev.orrery.internal.inspect.Inspection;
import dev.orrery.internal.inspect.Inspection.FrozenLayer;
import dev.orrery.internal.inspect.Inspection.FrozenZones;
import dev.orrery.internal.world.WorldState;
import dev.orrery.runtime.internal.host.SimulationHandle;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * The snapshots that routes read: one of all but the layers, one of each layer on view, and one of
 * the zones of each dimension on view.
 */
public final class Pictures {
  private static final double SHARE_OF_WORLD = 0.02;
  private static final double SHARE_OF_LAYER = 0.005;
  private static final double SHARE_OF_ZONES = 0.01;

  /** Whoever makes an answer from a picture holds it, so that answers take one core at most. */
  public final Semaphore turn = new Semaphore(1, true);

  private final SimulationHandle handle;
  private final Sample<Picture> world;
  private final SamplesOnView<LayerKey, FrozenLayer> layers;
  private final SamplesOnView<Integer, FrozenZones> zones;

  private record LayerKey(int ordinal, Layer layer) {}

  public Pictures(SimulationHandle handle) {
    this.handle = handle;
    world = new Sample<>(handle, SHARE_OF_WORLD, Pictures::takeWorld);
    layers =
        new SamplesOnView<>(
            key ->
                new Sample<>(handle, SHARE_OF_LAYER, (state, last) -> takeLayer(state, key, last)));
    zones =
        new SamplesOnView<>(
            ordinal ->
                new Sample<>(
                    handle, SHARE_OF_ZONES, (state, last) -> takeZones(state, ordinal, last)));
  }

  /** Keeps the world's picture from growing old, and lets go of what nobody looks at. */
  public void renew() {
    world.renew();
    layers.forgetOld();
    zones.forgetOld();
  }

  /** Takes the last pictures of a world whose clock has ended, on the thread that is closing it. */
  public void finish() {
    world.finish();
    layers.finish();
    zones.finish();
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
    return layers.fresh(
        new LayerKey(seen.ordinalOf(dimension).orElseThrow(), seen.layer(dimension, name)));
  }

  /** Whether a dimension's layers can be seen. A node would read those on disk to send them. */
  public boolean canShowLayers(Picture picture, String dimension) {
    return handle.shards().sharesPages() || !picture.inspection().isPaged(dimension);
  }

  /** The zones of one of a picture's dimensions. They are taken apart from the picture. */
  public FrozenZones zones(Picture picture, String dimension) {
    return zones.fresh(picture.inspection().ordinalOf(dimension).orElseThrow());
  }

  /** The name of the node that holds one of a picture's dimensions, or no text in one JVM. */
  public String nodeOf(Picture picture, String dimension) {
    return handle.shards().nodeOf(picture.inspection().ordinalOf(dimension).orElseThrow());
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

  private static Sample.Taken<FrozenZones> takeZones(
      WorldState world, int ordinal, @Nullable FrozenZones last) {
    FrozenZones frozen = Inspection.freezeZones(world, ordinal);
    return new Sample.Taken<>(frozen, last == null ? 0 : frozen.bytesCopiedSince(last));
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
