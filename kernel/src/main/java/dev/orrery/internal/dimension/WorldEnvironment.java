package dev.orrery.internal.dimension;

import dev.orrery.internal.base.ParallelFor;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.page.Paging;
import dev.orrery.internal.probe.Probe;
import dev.orrery.internal.scheduler.JobScheduler;
import dev.orrery.internal.shared.SharedStore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What every dimension knows of the world. It changes only at a boundary. */
public record WorldEnvironment(
    long seed,
    Directory directory,
    SharedStore shared,
    JobScheduler jobs,
    Probe.Slot probes,
    ParallelFor parallelFor,
    boolean auditSlices,
    @Nullable Paging paging) {
  /** An environment with no jobs, no probe and no threads yet. */
  public static WorldEnvironment of(
      long seed,
      Directory directory,
      SharedStore shared,
      boolean auditSlices,
      @Nullable Paging paging) {
    Probe.Slot probes = new Probe.Slot();
    return new WorldEnvironment(
        seed,
        directory,
        shared,
        new JobScheduler(seed, probes),
        probes,
        new ParallelFor(),
        auditSlices,
        paging);
  }

  public ModelDef model() {
    return shared.model();
  }

  /** Lets parallel loops and zones use a pool of that many threads. */
  public void usePool(Consumer<Runnable> pool, int threads) {
    parallelFor.usePool(pool, threads);
  }

  /** How many threads may run hooks at once. */
  public int threads() {
    return parallelFor.threads();
  }

  /** How many parts of commands have drawn random numbers. */
  public long draws() {
    return shared.peek(SharedStore.Counter.DRAWS);
  }

  /** Counts the draws that were made on a replica, up to that total. */
  public void countDraws(long total, UndoLog undo) {
    while (draws() < total) {
      shared.next(SharedStore.Counter.DRAWS, undo);
    }
  }
}
