package dev.orrery.testing;

import dev.orrery.FailurePolicy;
import dev.orrery.HookException;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Parameters;
import dev.orrery.Snapshot;
import dev.orrery.Stepper;
import dev.orrery.WorldView;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.world.LocalDriver;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.Saves;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.internal.settings.SettingsSources;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.opentest4j.AssertionFailedError;

/**
 * Asserts that a model gives one result. It runs the model on the test's thread, then again, on the
 * actor runtime or with a restore at every tick, and compares the state hashes after every tick. In
 * every run, a job that names no tick is due in the next.
 */
public final class Determinism {
  private final Model model;
  private final long seed;
  private final Parameters parameters;
  private final List<Integer> threadCounts;
  private final FailurePolicy onFailure;

  private Determinism(
      Model model,
      long seed,
      Parameters parameters,
      List<Integer> threadCounts,
      FailurePolicy onFailure) {
    this.parameters = parameters;
    this.model = model;
    this.seed = seed;
    this.threadCounts = threadCounts;
    this.onFailure = onFailure;
  }

  /** A check with seed 1, on 1, 2 and 8 threads, that stops at the first failure. */
  public static Determinism of(Model model) {
    return new Determinism(model, 1, Parameters.NONE, List.of(1, 2, 8), FailurePolicy.STOP);
  }

  /** A copy of this check with another seed. */
  public Determinism withSeed(long newSeed) {
    return new Determinism(model, newSeed, parameters, threadCounts, onFailure);
  }

  /** A copy of this check with values for some parameters. */
  public Determinism withParameters(Parameters values) {
    return new Determinism(model, seed, values, threadCounts, onFailure);
  }

  /** A copy of this check that runs on other numbers of threads. */
  public Determinism onThreads(int first, int... more) {
    List<Integer> counts =
        IntStream.concat(IntStream.of(first), IntStream.of(more)).boxed().toList();
    return new Determinism(model, seed, parameters, counts, onFailure);
  }

  /** A copy of this check under another policy for failures. */
  public Determinism withFailurePolicy(FailurePolicy policy) {
    return new Determinism(model, seed, parameters, threadCounts, policy);
  }

  /**
   * Runs the check for that many ticks.
   *
   * @throws AssertionFailedError with the first tick and dimension that differ
   */
  public void assertOneResult(int ticks) {
    List<Map<String, String>> expected = reference(ticks);
    threadCounts.forEach(threads -> compareOnThreads(threads, expected));
  }

  /**
   * Checks for that many ticks that a restore changes nothing. On the test's thread, it saves the
   * world to bytes after every tick, closes it, and goes on from the save with a new model. So
   * state that hides in a hook's closure is lost, and shows as a difference from an unbroken run.
   * So does a start hook that changes a restored world.
   *
   * @param newModel builds this check's model afresh, with all that its hooks capture
   * @throws AssertionFailedError with the first tick and dimension that differ
   */
  public void assertSurvivesRestores(int ticks, Supplier<Model> newModel) {
    List<Map<String, String>> expected = reference(ticks);
    String run = "the run that is restored at every tick first differs from an unbroken one";
    try (Saves saves = Saves.in(SaveStore.inMemory(), 1)) {
      try (LocalSimulation first =
          LocalDriver.start(newModel.get(), seed, parameters, onFailure, true)) {
        saves.write(compare(run, first, expected));
      }
      for (int tick = 0; tick < ticks; tick++) {
        Snapshot loaded = saves.loadNewest(newModel.get()).orElseThrow();
        try (LocalSimulation restored = LocalDriver.start(loaded, onFailure, true)) {
          compare(run, restored, expected);
          restored.step();
          saves.write(compare(run, restored, expected));
        }
      }
    } catch (HookException e) {
      throw new AssertionFailedError(differs(run, e.tick(), e.dimension()), e);
    }
  }

  /** The hashes of an unbroken run on this thread, by tick. */
  private List<Map<String, String>> reference(int ticks) {
    if (ticks < 0) {
      throw new IllegalArgumentException("cannot check " + ticks + " ticks");
    }
    List<Map<String, String>> expected = new ArrayList<>();
    try (LocalSimulation reference = LocalDriver.start(model, seed, parameters, onFailure, true)) {
      reference.runUntil(
          world -> {
            expected.add(hashes(world));
            return world.tick() == ticks;
          });
    }
    return expected;
  }

  private void compareOnThreads(int threads, List<Map<String, String>> expected) {
    String run =
        "the run on %s thread%s first differs from the one on the test's thread"
            .formatted(threads, threads == 1 ? "" : "s");
    Settings settings =
        Settings.builder()
            .config(SettingsSources.secluded())
            .threads(threads)
            .seed(seed)
            .parameters(parameters)
            .onFailure(onFailure)
            .jobsDueAfter(1)
            .build();
    try (Simulation simulation = Simulation.start(model, settings)) {
      for (int tick = 0; tick < expected.size(); tick++) {
        simulation.step(tick - simulation.tick());
        compare(run, simulation, expected);
      }
    } catch (HookException e) {
      throw new AssertionFailedError(differs(run, e.tick(), e.dimension()), e);
    }
  }

  /** Takes a snapshot, and gives it if it is as expected. */
  private Snapshot compare(String run, Stepper world, List<Map<String, String>> expected) {
    Snapshot snapshot = world.snapshot();
    Map<String, String> actual = hashes(snapshot);
    for (Map.Entry<String, String> wanted : expected.get((int) snapshot.tick()).entrySet()) {
      String hash = actual.get(wanted.getKey());
      if (!wanted.getValue().equals(hash)) {
        throw new AssertionFailedError(
            differs(run, snapshot.tick(), wanted.getKey()), wanted.getValue(), hash);
      }
    }
    return snapshot;
  }

  private String differs(String run, long tick, String dimension) {
    return "with seed %s, %s at tick %s, in %s; look there for state or chance from outside the world"
        .formatted(
            seed,
            run,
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
