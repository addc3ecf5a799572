package dev.orrery.runtime.internal.save;

import dev.orrery.SimulationException;
import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.host.Journal;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.runtime.SaveStats;
import dev.orrery.runtime.internal.metrics.SimulationMetrics;
import dev.orrery.runtime.internal.recording.Recordings;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.ActorSystem;
import org.jspecify.annotations.Nullable;

/**
 * A simulation's saves, and the recordings that keep in step with them, as its clock and its host
 * see them. This class itself serves one that has nowhere to save.
 */
public class Saver {
  /**
   * What it needs from the runtime.
   *
   * @param deliveries completes the host's futures
   * @param waitGuard throws if this thread must not wait for those, in the method named
   * @param wake asks the clock for a boundary soon
   * @param onStaged sends the clock a save to commit
   */
  public record Wiring(
      ActorSystem<?> system,
      ScheduledExecutorService timer,
      Executor deliveries,
      Consumer<String> waitGuard,
      Runnable wake,
      Consumer<SaveJob> onStaged,
      SimulationMetrics metrics) {}

  public final Recordings recordings;

  Saver(Recordings recordings) {
    this.recordings = recordings;
  }

  /** The journal, if there is one. */
  public @Nullable Journal journal() {
    return null;
  }

  /** The events of replays, which listeners are to hear first. */
  public Journal.ReplayBacklog backlog() {
    return Journal.ReplayBacklog.NONE;
  }

  /** Waits for the save that a journal goes on from, which holds what the start hooks changed. */
  public void awaitFirstSave() {}

  /** Comes before the clock is made. */
  public void open(Wiring wiring) {
    recordings.wakeWith(wiring.wake);
  }

  // The clock calls these, at a boundary.

  public void tickEnded() {}

  /** Runs the host's commands, and then starts a save that was asked for before them. */
  public void around(Runnable hostCommands) {
    hostCommands.run();
  }

  /** Commits a save that the actor has staged. */
  public void commit(SaveJob staged) {}

  /** Whether the world must stand until it is woken. */
  public boolean holdsTheWorld() {
    return false;
  }

  /** Takes the world as it is now for the final save, unless it is offered a later one. */
  public void offerFinal() {}

  // Any thread may call these.

  /** Fails the save that is asked for, and any more: the world is not fit to be saved. */
  public void refuse(SimulationException failure) {}

  /** Cuts the journal off, and finishes with no final save, since the world is given up. */
  @SuppressWarnings("FutureReturnValueIgnored") // Whoever closes waits for it.
  public void abandon() {
    finish();
  }

  /** Asks for a save. */
  public SaveRequest request() {
    throw Failures.nowhereToSave();
  }

  /** The last of the saves that are asked for or under way. */
  public Optional<SaveRequest> pending() {
    return Optional.empty();
  }

  /** The host's futures that are about to complete. */
  public List<CompletableFuture<SaveInfo>> completing() {
    return List.of();
  }

  /** When the last commit ended, or will have, as from {@link System#nanoTime}. */
  public Optional<CompletableFuture<Long>> lastCommit() {
    return Optional.empty();
  }

  public SaveStats stats() {
    return SaveQueue.Figures.NONE;
  }

  /**
   * Makes the pending save and the final one, and lets go of the store. Call it once the world
   * ticks no more, or is given up. The result is the failure of the final save, or of a recording.
   */
  public CompletableFuture<Optional<SimulationException>> finish() {
    return recordings.close();
  }
}
