package dev.orrery.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.IntGrid;
import dev.orrery.IntLayer;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.Model;
import dev.orrery.RandomStream;
import dev.orrery.RefField;
import dev.orrery.Snapshot;
import dev.orrery.space.Cell;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Occupants;
import dev.orrery.space.Space;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZonesTest {
  private static final GridSpace FLOOR = Space.grid("floor", 260, 200).wrapping().onePerCell();
  private static final IntField AGE = Field.ofInt("age");
  private static final RefField RIVAL = Field.ofRef("rival");
  private static final Kind DANCER = Kind.of("dancer", FLOOR, AGE, RIVAL);
  private static final IntLayer WEAR = Layer.ofInts("wear", Box.sized(260, 200));

  record Birthday() {}

  /** A crowd that fills several pages, and races for the empty cells. */
  private static Model crowd(int zoneSize) {
    return Model.builder()
        .kinds(DANCER)
        .objectives("steps")
        .onEntityTimer(Birthday.class, (dim, dancer, birthday) -> dancer.add(AGE, 1))
        .dimension(
            "hall",
            d -> {
              d.layers(WEAR).onCreate(ZonesTest::fill).onTick(ZonesTest::dance);
              if (zoneSize > 0) {
                d.zones(FLOOR, zoneSize, 1);
              }
            })
        .build();
  }

  private static void fill(Dimension dim) {
    for (int i = 0; i < 35_000; i++) {
      FLOOR.moveTo(dim.spawn(DANCER), FLOOR.randomEmptyCell(dim, dim.random("start")));
    }
  }

  private static void dance(Dimension dim) {
    RandomStream random = dim.random("dance");
    Occupants near = FLOOR.search(dim, DANCER);
    IntGrid wear = dim.layer(WEAR);
    for (Entity dancer : dim.shuffled(DANCER, random)) {
      Cell free = FLOOR.randomEmptyCellAround(dancer, Neighbourhood.moore(1), random).orElse(null);
      if (free == null) {
        Entity rival = random.pick(near.around(dancer, Neighbourhood.moore(1)));
        dancer.set(RIVAL, rival);
        if (random.chance(0.2)) {
          rival.remove();
        } else {
          FLOOR.swap(dancer, rival);
        }
      } else if (random.chance(0.02)) {
        Entity child = dim.spawn(DANCER);
        FLOOR.moveTo(child, free);
        child.setTimer(2, new Birthday());
      } else {
        FLOOR.moveTo(dancer, free);
        wear.set(free.x(), free.y(), wear.get(free.x(), free.y()) + 1);
        dim.scores("steps").add("all", 1);
      }
    }
  }

  @Test
  void anyNumberOfThreadsGivesOneWorldInWhichNoCellIsShared() {
    Set<String> hashes = new HashSet<>();
    for (int threads : List.of(1, 2, 8)) {
      try (Simulation simulation = Simulation.start(crowd(24), Models.threads(threads).build())) {
        // After a snapshot, the zones' changes must go to copies of the pages.
        for (int tick = 0; tick < 6 && threads > 1; tick++) {
          simulation.step();
          simulation.snapshot();
        }
        simulation.runUntil(world -> world.tick() >= 8);
        DimensionView hall = simulation.snapshot().dimension("hall");
        assertThat(hall.all(DANCER).stream().map(FLOOR::cellOf).distinct().count())
            .isEqualTo(hall.count(DANCER));
        assertThat(IntStream.of(hall.layer(WEAR).read(FLOOR.bounds(hall)).toInts()).sum())
            .isPositive()
            .isEqualTo(hall.scores("steps").get("all"));
        hashes.add(simulation.snapshot().stateHash());
      }
    }
    assertThat(hashes).hasSize(1);
  }

  @Test
  void zonesRunAtTheSameTime() {
    CyclicBarrier four = new CyclicBarrier(4);
    Set<Thread> used = ConcurrentHashMap.newKeySet();
    Consumer<Dimension> meet =
        dim -> {
          used.add(Thread.currentThread());
          try {
            four.await(60, TimeUnit.SECONDS);
          } catch (InterruptedException | BrokenBarrierException | TimeoutException e) {
            throw new IllegalStateException(e);
          }
        };
    Model model =
        Model.builder()
            .kinds(DANCER)
            .dimension("hall", d -> d.zones(FLOOR, 50, 1).onTick(meet))
            .build();
    try (Simulation simulation = Simulation.start(model, Models.threads(4).build())) {
      simulation.step(5);
    }
    assertThat(used).hasSize(4);
  }

  @Test
  void aSavedRunGoesOnAsAnUnbrokenOne(@TempDir Path folder) {
    run(24, 3, folder.resolve("broken"));

    assertThat(run(24, 3, folder.resolve("broken")).stateHash())
        .isEqualTo(run(24, 6, folder.resolve("unbroken")).stateHash());
  }

  @Test
  void aSavedWorldTakesOnZonesOrAnotherSizeOrNone(@TempDir Path folder) {
    Snapshot last = run(0, 1, folder);
    for (int size : List.of(24, 60, 0)) {
      assertThat(run(size, 0, folder).stateHash()).isEqualTo(last.stateHash());
      last = run(size, 2, folder);
    }

    DimensionView hall = last.dimension("hall");
    assertThat(last.tick()).isEqualTo(7);
    assertThat(hall.all(DANCER).stream().map(Entity::id).distinct().count())
        .isEqualTo(hall.count(DANCER));
  }

  private static Snapshot run(int zoneSize, int ticks, Path folder) {
    Settings settings = Models.threads(2).saveFolder(folder).build();
    try (Simulation simulation = Simulation.start(crowd(zoneSize), settings)) {
      simulation.step(ticks);
      return simulation.snapshot();
    }
  }
}
