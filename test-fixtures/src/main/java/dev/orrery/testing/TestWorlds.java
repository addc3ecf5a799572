package dev.orrery.testing;

import dev.orrery.FailurePolicy;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Parameters;
import dev.orrery.Snapshot;
import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.world.LocalDriver;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Starts worlds that step on the test's own thread, and closes them after each test. Put one in a
 * field with {@code @RegisterExtension}.
 *
 * <p>These worlds also watch the arrays of slices. A hook fails if it writes to one that it took
 * for reading, outside the slice, or after the slice has ended, up to the next tick.
 */
public final class TestWorlds implements AfterEachCallback {
  private final Queue<LocalSimulation> started = new ArrayDeque<>();

  /** An extension with no worlds yet. */
  public TestWorlds() {}

  /** Starts a new world with seed 1, which stops at the first failure. */
  public LocalSimulation start(Model model) {
    return start(model, 1);
  }

  /** Starts a new world, which stops at the first failure. */
  public LocalSimulation start(Model model, long seed) {
    return start(model, seed, FailurePolicy.STOP);
  }

  /** Starts a new world with values for some parameters. It stops at the first failure. */
  public LocalSimulation start(Model model, long seed, Parameters parameters) {
    return keep(LocalDriver.start(model, seed, parameters, FailurePolicy.STOP, true));
  }

  /** Starts a new world. */
  public LocalSimulation start(Model model, long seed, FailurePolicy onFailure) {
    return keep(LocalDriver.start(model, seed, Parameters.NONE, onFailure, true));
  }

  /** Goes on from a snapshot, and stops at the first failure. */
  public LocalSimulation start(Snapshot snapshot) {
    return start(snapshot, FailurePolicy.STOP);
  }

  /** Goes on from a snapshot. */
  public LocalSimulation start(Snapshot snapshot, FailurePolicy onFailure) {
    return keep(LocalDriver.start(snapshot, onFailure, true));
  }

  /** Closes the worlds of a test. A stop hook that throws fails it. */
  @Override
  public void afterEach(ExtensionContext context) {
    List<LocalSimulation> worlds = List.copyOf(started);
    started.clear();
    Failures.closeAll(worlds);
  }

  private LocalSimulation keep(LocalSimulation world) {
    started.add(world);
    return world;
  }
}
