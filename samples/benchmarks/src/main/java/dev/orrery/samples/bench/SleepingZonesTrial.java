package dev.orrery.samples.bench;

import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.IntGrid;
import dev.orrery.IntLayer;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.Model;
import dev.orrery.RandomStream;
import dev.orrery.Region;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.space.Cell;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Space;
import java.util.Arrays;

/** Twenty zones that are awake amid 100,000 that sleep, against a world of the twenty alone. */
final class SleepingZonesTrial {
  private static final int SIZE = 32;
  private static final int HERD = 50;
  private static final int AWAKE = 20;
  private static final int ZONES_ACROSS = 317;
  private static final int TICKS = 200;
  private static final GridSpace LAND = Space.unboundedGrid("land");
  private static final Kind SHEPHERD = Kind.of("shepherd", LAND);
  private static final Kind SHEEP = Kind.of("sheep", LAND);
  private static final IntLayer GRASS = Layer.ofInts("grass", Box.PLANE);

  private SleepingZonesTrial() {}

  public static void main(String[] args) {
    try (Simulation amid = start(true);
        Simulation alone = start(false)) {
      for (int round = -Trials.rounds(15, 40); round < Trials.rounds(10, 30); round++) {
        double ours = microsOfATick(amid);
        double baseline = microsOfATick(alone);
        if (round >= 0) {
          Trials.report("time", ours, baseline);
        }
      }
      DimensionView large = amid.snapshot().dimension("land");
      Duel.check(large.count(SHEEP) > 100_000 * HERD, "the sleepers");
      Duel.check(eaten(large) == (long) AWAKE * HERD * amid.tick(), "the grazing");
      Duel.check(eaten(alone.snapshot().dimension("land")) == eaten(large), "the baseline");
    }
  }

  private static Simulation start(boolean withSleepers) {
    Model model =
        Model.builder()
            .kinds(SHEPHERD, SHEEP)
            .dimension(
                "land",
                d ->
                    d.layers(GRASS)
                        .zones(LAND, SIZE, 1)
                        .keepers(SHEPHERD, 0)
                        .onGenerate(SleepingZonesTrial::generate)
                        .onCreate(dim -> create(dim, withSleepers))
                        .onTick(SleepingZonesTrial::graze))
            .build();
    // The grass of the large world takes 390 MiB, so most of it is on disk.
    return Simulation.start(model, Settings.builder().set("orrery.paging.memory", "64MiB").build());
  }

  private static void create(Dimension dim, boolean withSleepers) {
    IntGrid grass = dim.layer(GRASS);
    int west = -ZONES_ACROSS / 2 * SIZE;
    for (int line = 0; withSleepers && line < ZONES_ACROSS; line++) {
      grass.isBlank(Box.at(west, west + line * SIZE, ZONES_ACROSS * SIZE, 1));
    }
    for (int i = 0; i < AWAKE; i++) {
      LAND.moveTo(dim.spawn(SHEPHERD), i % 5 * SIZE, i / 5 * SIZE);
    }
  }

  private static void generate(Dimension dim, Box zone, long seed) {
    int[] cells = new int[SIZE * SIZE];
    Arrays.fill(cells, Integer.MAX_VALUE);
    dim.layer(GRASS).write(Region.of(zone, cells));
    RandomStream random = dim.random("herd");
    for (int i = 0; i < HERD; i++) {
      LAND.moveTo(
          dim.spawn(SHEEP), zone.minX() + random.nextInt(SIZE), zone.minY() + random.nextInt(SIZE));
    }
  }

  /** The sheep cross borders, but stay among the zones that are awake. */
  private static void graze(Dimension dim) {
    IntGrid grass = dim.layer(GRASS);
    RandomStream random = dim.random("graze");
    Box pasture = pasture();
    for (Entity sheep : dim.all(SHEEP)) {
      Cell next = LAND.randomCellAround(sheep, Neighbourhood.moore(1), random);
      if (pasture.contains(next.x(), next.y())) {
        LAND.moveTo(sheep, next);
      }
      Cell at = LAND.cellOf(sheep);
      grass.set(at.x(), at.y(), grass.get(at.x(), at.y()) - 1);
    }
  }

  private static Box pasture() {
    return Box.sized(5 * SIZE, AWAKE / 5 * SIZE);
  }

  private static long eaten(DimensionView land) {
    return Arrays.stream(land.layer(GRASS).read(pasture()).toInts())
        .mapToLong(left -> Integer.MAX_VALUE - left)
        .sum();
  }

  private static double microsOfATick(Simulation simulation) {
    long start = System.nanoTime();
    simulation.step(TICKS);
    return (System.nanoTime() - start) / 1e3 / TICKS;
  }
}
