package dev.orrery.internal.transaction;

import dev.orrery.internal.scheduler.JobResult;
import dev.orrery.internal.tick.Round;
import dev.orrery.internal.tick.Travel;
import java.util.List;

/** Dimensions that others hold. Those keep the rota, the travellers and the jobs themselves. */
public interface Remote extends Dimensions {
  /** Comes before all else. From here on it must keep the others' mirrors of the stage true. */
  void serve(LiveWorld live);

  /**
   * Has a round performed, and gives it back complete, with only the reports that say something.
   */
  Round perform(Round round);

  /** Follows the teleports of a tick that is yet to start. */
  Travel travelOf(long tick);

  /** The outcomes that the last tick was handed, by ordinal, if there is a journal. */
  List<JobResult> deliveredJobs();

  /** Stops waiting for the others, and has them start no more hooks. Any thread may call it. */
  void abandon();
}
