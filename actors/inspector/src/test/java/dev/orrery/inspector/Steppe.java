package dev.orrery.inspector;

import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.DoubleLayer;
import dev.orrery.Entity;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.Model;
import dev.orrery.runtime.Settings;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Space;

/** A scout who rides west over land with no end, by one zone a tick. Each zone is one page. */
final class Steppe {
  static final int ZONE = 64;
  static final int PAGE_BYTES = 32 << 10;
  static final String NAME = "<i>steppe</i>";
  static final String QUERY = "?dimension=" + Watched.encode(NAME);
  static final GridSpace LAND = Space.unboundedGrid("land");
  static final DoubleLayer GRASS = Layer.ofDoubles("grass", Box.PLANE);
  static final Kind SCOUT = Kind.of("scout", LAND);

  private Steppe() {}

  /** With a dimension "home" after it, which has no zones. */
  static Model model() {
    return Model.builder()
        .kinds(SCOUT)
        .dimension(
            NAME,
            d ->
                d.layers(GRASS)
                    .zones(LAND, ZONE, 1)
                    .keepers(SCOUT, 0)
                    .onGenerate(
                        (dim, zone, seed) -> dim.layer(GRASS).set(zone.minX(), zone.minY(), 7))
                    .onCreate(Steppe::setOut)
                    .oncePerTick(Steppe::ride)
                    .onTick(dim -> {}))
        .dimension("home", d -> {})
        .build();
  }

  /** Room for 64 pages. */
  static Settings.Builder shortOfMemory() {
    return Watched.settings().set("orrery.paging.memory", "2MiB");
  }

  /** The second scout is never placed. */
  private static void setOut(Dimension dim) {
    LAND.moveTo(dim.spawn(SCOUT), 5, -5);
    dim.spawn(SCOUT);
  }

  private static void ride(Dimension dim) {
    Entity scout = dim.all(SCOUT).iterator().next();
    LAND.moveBy(scout, -ZONE, 0);
  }
}
