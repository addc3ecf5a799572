package dev.orrery.persistence.checksum;

import static dev.orrery.persistence.checksum.Build.FRIENDS;
import static dev.orrery.persistence.checksum.Build.HEAT;
import static dev.orrery.persistence.checksum.Build.LOG;
import static dev.orrery.persistence.checksum.Build.N;
import static dev.orrery.persistence.checksum.Build.NEW;
import static dev.orrery.persistence.checksum.Build.OLD;
import static dev.orrery.persistence.checksum.Build.SMALL;
import static dev.orrery.persistence.checksum.Build.STOCK;
import static dev.orrery.persistence.checksum.Build.TARGET;
import static dev.orrery.persistence.checksum.Build.X;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Commands;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.LocalWorld;
import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.ValueList;
import dev.orrery.internal.checksum.Coverage;
import dev.orrery.internal.checksum.WorldChecksum;
import dev.orrery.internal.dimension.Measure;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.shard.Shards.DimensionSource;
import dev.orrery.internal.world.CheckedWorld;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.Saves;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WorldChecksumTest {
  private static final Coverage COVERAGE = OLD.coverage;
  private static final int SEEDS = Integer.getInteger("checksum.seeds", 6);
  private static final int STEPS = 250;

  private static CheckedWorld furnished(Build build) {
    CheckedWorld world = CheckedWorld.start(build.model, 1);
    world.command(new Churn(build, 0)::furnish);
    return world;
  }

  private static Snapshot savedAndLoaded(Snapshot snapshot, Model model) {
    try (Saves saves = Saves.in(SaveStore.inMemory(), 1)) {
      saves.write(snapshot);
      return saves.loadNewest(model).orElseThrow();
    }
  }

  /** A command or a tick, which the seed picks. */
  private static void step(CheckedWorld world, Build build, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    if (random.nextInt(3) > 0) {
      world.command(new Churn(build, random.nextLong())::inCommand);
      return;
    }
    for (String name : List.of("a", "b")) {
      Record message =
          random.nextInt(60) == 0 ? new Build.Crash() : new Build.Stir(random.nextLong(), false);
      if (random.nextInt(3) > 0) {
        world.command(inside -> inside.send(name, message));
      }
    }
    for (int left = random.nextInt(4); left > 0; left--) {
      String name = random.nextBoolean() ? "a" : "b";
      world.simulation.send(name, new Build.Stir(random.nextLong(), random.nextBoolean()));
    }
    world.simulation.step();
  }

  private static void failACommand(CheckedWorld world, long seed) {
    Churn changes = new Churn(OLD, seed);
    assertThatThrownBy(
            () ->
                world.command(
                    inside -> {
                      IntStream.range(0, 8).forEach(unused -> changes.inCommand(inside));
                      throw new IllegalStateException("undo it");
                    }))
        .hasMessageContaining("undo it");
  }

  /** Brings the rocks of "a" to the end of their first page, which they then cross both ways. */
  private static void fillAPage(CheckedWorld world, Build build) {
    world.command(
        inside ->
            inside.visit(
                "a",
                dim -> {
                  Entity last = null;
                  while (dim.count(build.rock) <= PagedTable.PAGE_ROWS) {
                    Entity rock = dim.spawn(build.rock);
                    rock.set(TARGET, last);
                    last = rock;
                  }
                }));
  }

  @Test
  void itDependsOnTheContentAloneAndNotOnWhatWasAskedSavedOrUndone() {
    for (int seed = 0; seed < SEEDS; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      CheckedWorld askedAlways = furnished(OLD);
      CheckedWorld disturbed = furnished(OLD);
      CheckedWorld neverAsked = furnished(OLD);
      List<CheckedWorld> all = List.of(askedAlways, disturbed, neverAsked);
      if (seed % 6 == 0) {
        all.forEach(world -> fillAPage(world, OLD));
      }
      Map<Snapshot, String> snapshots = new IdentityHashMap<>();
      for (int step = 0; step < STEPS; step++) {
        String where = "seed " + seed + ", step " + step;
        long stepSeed = random.nextLong();
        all.forEach(world -> step(world, OLD, stepSeed));
        long checksum = askedAlways.checksum(COVERAGE);
        switch (random.nextInt(24)) {
          case 0, 1, 2, 3 -> failACommand(disturbed, random.nextLong());
          case 4 -> snapshots.put(disturbed.simulation.snapshot(), disturbed.stateHash());
          default -> {}
        }
        if (random.nextInt(3) == 0) {
          assertThat(disturbed.checksum(COVERAGE)).as(where).isEqualTo(checksum);
        }
        if (step % 25 == 24) {
          Snapshot loaded = savedAndLoaded(neverAsked.simulation.snapshot(), OLD.model);
          assertThat(CheckedWorld.start(loaded).checksum(COVERAGE)).as(where).isEqualTo(checksum);
        }
      }
      assertThat(askedAlways.stateHash()).as("seed " + seed).isEqualTo(neverAsked.stateHash());
      snapshots.forEach((snapshot, hash) -> assertThat(snapshot.stateHash()).isEqualTo(hash));
    }
  }

  @Test
  void worldsThatAreOneChangeApartAgreeExactlyWhenTheirStateHashesDo() {
    CheckedWorld base = furnished(OLD);
    for (int step = 0; step < 120; step++) {
      step(base, OLD, step);
    }
    Snapshot snapshot = base.simulation.snapshot();
    Map<String, Long> checksums = new HashMap<>();
    Map<Long, String> hashes = new HashMap<>();
    for (int seed = 0; seed < 100 * SEEDS; seed++) {
      CheckedWorld fork = CheckedWorld.start(snapshot);
      fork.checksum(COVERAGE);
      fork.command(new Churn(OLD, seed)::inCommand);
      long checksum = fork.checksum(COVERAGE);
      String hash = fork.stateHash();
      assertThat(checksums.computeIfAbsent(hash, unused -> checksum))
          .as("seed " + seed)
          .isEqualTo(checksum);
      assertThat(hashes.computeIfAbsent(checksum, unused -> hash))
          .as("seed " + seed)
          .isEqualTo(hash);
    }
    assertThat(hashes).hasSizeGreaterThan(200);
  }

  @Test
  void aLaterBuildThatOnlyAddsAndReordersGivesTheSameUnderTheEarlierCoverage() {
    for (int seed = 0; seed < SEEDS; seed++) {
      SplittableRandom random = new SplittableRandom(~seed);
      CheckedWorld earlier = furnished(OLD);
      CheckedWorld later =
          CheckedWorld.start(savedAndLoaded(earlier.simulation.snapshot(), NEW.model));
      for (int step = 0; step < STEPS; step++) {
        long stepSeed = random.nextLong();
        step(earlier, OLD, stepSeed);
        step(later, NEW, stepSeed);
        assertThat(later.checksum(COVERAGE))
            .as("seed " + seed + ", step " + step)
            .isEqualTo(earlier.checksum(COVERAGE));
      }
      Snapshot loaded = savedAndLoaded(earlier.simulation.snapshot(), NEW.model);
      assertThat(CheckedWorld.start(loaded).checksum(COVERAGE))
          .isEqualTo(earlier.checksum(COVERAGE));
      Snapshot reloaded = savedAndLoaded(later.simulation.snapshot(), NEW.model);
      assertThat(later.checksum(NEW.coverage))
          .isEqualTo(CheckedWorld.start(reloaded).checksum(NEW.coverage))
          .isNotEqualTo(later.checksum(COVERAGE));
    }
  }

  @Test
  void aBuildThatLacksAFieldWhichTheEarlierKnewDiffers() {
    CheckedWorld lacking = furnished(OLD);
    Snapshot loaded = savedAndLoaded(lacking.simulation.snapshot(), NEW.model);

    assertThat(lacking.checksum(NEW.coverage))
        .isNotEqualTo(CheckedWorld.start(loaded).checksum(NEW.coverage));
  }

  private static long after(Consumer<LocalWorld> change) {
    CheckedWorld world = furnished(OLD);
    world.checksum(COVERAGE);
    world.command(change);
    return world.checksum(COVERAGE);
  }

  /** Does something to the second and third walker of "a", in each of the two orders. */
  private static void assertOrderCounts(BiConsumer<Dimension, Entity> change) {
    IntFunction<Consumer<LocalWorld>> startingWith =
        first ->
            world ->
                world.visit(
                    "a",
                    dim -> {
                      List<Entity> walkers = List.copyOf(dim.all(OLD.walker));
                      change.accept(dim, walkers.get(first));
                      change.accept(dim, walkers.get(3 - first));
                    });
    assertThat(after(startingWith.apply(1))).isNotEqualTo(after(startingWith.apply(2)));
  }

  @Test
  void everyOrderThatAModelCanSeeCounts() {
    assertOrderCounts((dim, walker) -> walker.remove());
    assertOrderCounts((dim, walker) -> walker.attachTo(dim.all(OLD.walker).iterator().next()));
    assertOrderCounts((dim, walker) -> dim.variables().get(FRIENDS).add(walker));
    assertOrderCounts((dim, walker) -> dim.variables().get(STOCK).put(-number(walker), 0));
    assertOrderCounts((dim, walker) -> dim.send("b", OLD.item.apply(number(walker))));
    assertOrderCounts((dim, walker) -> dim.submit(Commands.set(N, number(walker))));
  }

  private static int number(Entity walker) {
    return walker.get(LOG).size() + 1;
  }

  @Test
  void theOrderOfTimersThatAreDueTogetherCounts() {
    Function<Boolean, Consumer<LocalWorld>> lastTravels =
        travels ->
            world -> {
              Record value = OLD.item.apply(0);
              EntityId id =
                  world.in(
                      "a",
                      dim -> {
                        Entity last = dim.spawn(OLD.rock);
                        last.setTimer(5, value);
                        dim.setTimer(5, value);
                        return last.id();
                      });
              if (travels) {
                world.teleport(id, "b");
                world.teleport(id, "a");
              }
            };
    assertThat(after(lastTravels.apply(true))).isNotEqualTo(after(lastTravels.apply(false)));
  }

  @Test
  void everyNanCountsAsOne() {
    IntFunction<Consumer<LocalWorld>> nan =
        payload ->
            world ->
                world.visit(
                    "a",
                    dim -> {
                      double wide = Double.longBitsToDouble(0x7ff8L << 48 | (long) payload << 40);
                      for (Entity walker : dim.all(OLD.walker)) {
                        walker.set(X, wide);
                        walker.set(SMALL, Float.intBitsToFloat(0x7fc00000 | payload));
                      }
                      dim.variables().set(X, wide);
                      dim.layer(HEAT).set(0, 0, wide);
                    });
    assertThat(after(nan.apply(1))).isEqualTo(after(nan.apply(2)));
  }

  @Test
  void threadsThatShareTheWorkGiveTheSame() {
    CheckedWorld alone = furnished(OLD);
    CheckedWorld helped = furnished(OLD);
    ExecutorService pool = Executors.newFixedThreadPool(2);
    AtomicInteger calls = new AtomicInteger();
    int callsByChecksums = 0;
    try {
      helped
          .live
          .world()
          .parallelFor()
          .usePool(
              help -> {
                calls.incrementAndGet();
                pool.execute(help);
              },
              3);
      fillAPage(alone, OLD);
      fillAPage(helped, OLD);
      for (int step = 0; step < 100; step++) {
        step(alone, OLD, step);
        step(helped, OLD, step);
        calls.set(0);
        assertThat(helped.checksum(COVERAGE)).isEqualTo(alone.checksum(COVERAGE));
        callsByChecksums += calls.get();
      }
    } finally {
      pool.shutdown();
    }
    assertThat(callsByChecksums).isPositive();
  }

  @Test
  void itsSumOverDimensionsIsThatOfEachAloneWhereverItLives() {
    CheckedWorld world = furnished(OLD);
    Measure measure = new Measure.Digest(ValueList.of());
    for (int step = 0; step < 60; step++) {
      step(world, OLD, step);
      DimensionSource source = world.live.shards().source();
      long total = source.total(measure);

      assertThat(
              world.live.registry().entries().stream()
                  .mapToLong(entry -> source.of(entry.ordinal, measure))
                  .sum())
          .isEqualTo(total);
    }
  }

  @Test
  void twoCheckersOfOneWorldAgree() {
    CheckedWorld world = furnished(OLD);
    CheckedWorld twin = furnished(OLD);
    WorldChecksum second = new WorldChecksum(world.live);
    for (int step = 0; step < 60; step++) {
      step(world, OLD, step);
      step(twin, OLD, step);
      assertThat(
              step % 4 < 2 ? world.checksum(COVERAGE) : second.at(twin.simulation.tick(), COVERAGE))
          .isEqualTo(twin.checksum(COVERAGE));
    }
  }

  /** Journals hold these values, so a change here is a change of their format. */
  @Test
  void itsValuesArePinned() {
    CheckedWorld world = furnished(OLD);
    fillAPage(world, OLD);
    long all = 0;
    for (int step = 0; step < 600; step++) {
      step(world, OLD, step);
      all = 31 * all + world.checksum(COVERAGE);
    }
    assertThat(world.stateHash()).isEqualTo("004e7a764dba2ec8");
    assertThat(all).isEqualTo(-3612417570100013138L);
  }
}
