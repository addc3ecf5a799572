package dev.orrery.internal.job;

import dev.orrery.Job;
import dev.orrery.JobContext;
import dev.orrery.JobId;

/** One job, as its performer sees it. */
public interface JobHandle extends JobContext {
  Job<?> job();

  JobId id();

  /** The ordinal of the dimension that started it. */
  int ordinal();

  /** The name of that dimension. */
  String dimension();

  /** Says where its code is, as the start of the reason should it be given up on. */
  void runsAt(String place);
}
