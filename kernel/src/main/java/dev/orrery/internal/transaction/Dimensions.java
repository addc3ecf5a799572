package dev.orrery.internal.transaction;

import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.dimension.DimensionSource;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.dimension.Report;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.model.DimensionSpec;
import dev.orrery.internal.scheduler.JobResult;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** The live dimensions by ordinal, as a boundary reaches them, in this JVM or in others. */
public interface Dimensions {
  /** What a search gives for an entity that no dimension holds. */
  int NOWHERE = -1;

  DimensionSource survey();

  /** Unchanging copies of them all. */
  IntFunction<DimensionState> freeze(CopyScope scope);

  /** The dimension that holds an entity. */
  int holderOf(long id);

  /** The same for each of some entities of addressable kinds. */
  int[] holdersOfAddressable(long[] ids);

  // The parts of a command.

  /** Does a task under a command's log. */
  Report step(int ordinal, Task task, UndoLog undo);

  /** Adds an empty dimension, whose create hooks have yet to run. */
  void add(int ordinal, DimensionSpec spec, UndoLog undo);

  /** Takes a dimension out, to be {@linkplain #retire retired} if that stands. */
  void remove(int ordinal, UndoLog undo);

  /** Ends a removed dimension, and gives the events of the jobs that this cancels. */
  List<Output.Emitted> retire(int ordinal);

  /** Ends a quarantine. */
  void resume(int ordinal, UndoLog undo);

  /** Starts no more hooks in a dimension that a command has left half changed. */
  void abandon(int ordinal);

  // Jobs.

  /** Whether a tick may start. If not, the driver is woken when to ask again. */
  boolean areJobsReadyFor(long tick);

  /** The outcomes that the tick's tasks must carry, by ordinal. */
  Map<Integer, List<JobResult>> collectJobs(long tick);

  /** Launches the pending jobs, where no start hooks will. */
  void launchJobs(long tick);

  /** Forgets, and counts, the anonymous jobs that a snapshot lacked. */
  long writeOffLostJobs();

  /** Cancels the anonymous jobs, and gives their events by ordinal. */
  Map<Integer, List<Output.Emitted>> cancelAnonymousJobs();
}
