package dev.orrery.testing;

import dev.orrery.FailurePolicy;
import dev.orrery.HookException;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.WorldView;
import dev.orrery.internal.base.Names;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.opentest4j.AssertionFailedError;

/**
 * Asserts that a model gives one result. It runs the model on the test's thread, then on the actor
 * runtime with each number of threads, and compares the state hashes after every tick.
 */
public final class Determinism {
  private final Model model;
  private final long seed;
  private final List<Integer> threadCounts;
  private final FailurePolicy onFailure;

  private Determinism(Model model, long seed, List<Integer> threadCounts, FailurePolicy onFailure) {
    this.model = model;
    this.seed = seed;
    this.threadCounts = threadCounts;
    this.onFailure = onFailure;
  }

  /** A check with seed 1, on 1, 2 and 8 threads, that stops at the first failure. */
  public static Determinism of(Model model) {
    return new Determinism(model, 1, List.of(1, 2, 8), FailurePolicy.STOP);
  }

  /** The same check with another seed. */
  public Determinism withSeed(long newSeed) {
    return new Determinism(model, newSeed, threadCounts, onFailure);
  }

  /** The same check on other numbers of threads. */
  public Determinism onThreads(int first, int... more) {
    List<Integer> counts =
        IntStream.concat(IntStream.of(first), IntStream.of(more)).boxed().toList();
    return new Determinism(model, seed, counts, onFailure);
  }

  /** The same check under another policy. */
  public Determinism withFailurePolicy(FailurePolicy policy) {
    return new Determinism(model, seed, threadCounts, policy);
  }

  /**
   * Runs the check for that many ticks.
   *
   * @throws AssertionFailedError with the first tick and dimension that differ
   */
  public void assertOneResult(int ticks) {
    if (ticks < 0) {
      throw new IllegalArgumentException("cannot check " + ticks + " ticks");
    }
    List<Map<String, String>> expected = new ArrayList<>();
    try (LocalSimulation reference = TestWorlds.startAudited(model, seed, onFailure)) {
      reference.runUntil(
          world -> {
            expected.add(hashes(world));
            return world.tick() == ticks;
          });
    }
    threadCounts.forEach(threads -> compare(threads, expected));
  }

  private void compare(int threads, List<Map<String, String>> expected) {
    Settings settings = Settings.builder().threads(threads).seed(seed).onFailure(onFailure).build();
    try (Simulation simulation = Simulation.start(model, settings)) {
      for (int tick = 0; tick < expected.size(); tick++) {
        simulation.step(tick - simulation.tick());
        Map<String, String> actual = hashes(simulation.snapshot());
        for (Map.Entry<String, String> wanted : expected.get(tick).entrySet()) {
          String hash = actual.get(wanted.getKey());
          if (!wanted.getValue().equals(hash)) {
            throw new AssertionFailedError(
                differs(threads, tick, wanted.getKey()), wanted.getValue(), hash);
          }
        }
      }
    } catch (HookException e) {
      throw new AssertionFailedError(differs(threads, e.tick(), e.dimension()), e);
    }
  }

  private String differs(int threads, long tick, String dimension) {
    return "with seed %s, the run on %s thread%s first differs from the one on the test's thread at tick %s, in %s; look there for state or chance from outside the world"
        .formatted(
            seed,
            threads,
            threads == 1 ? "" : "s",
            tick,
            dimension.equals(Names.WORLD)
                ? "the shared state"
                : "dimension " + Names.quote(dimension));
  }

  private static Map<String, String> hashes(WorldView world) {
    Map<String, String> hashes = new LinkedHashMap<>();
    world
        .dimensions()
        .forEach(dimension -> hashes.put(dimension.name(), world.stateHash(dimension.name())));
    // Last, so that it is blamed only when no dimension differs.
    hashes.put(Names.WORLD, world.stateHash());
    return hashes;
  }
}
