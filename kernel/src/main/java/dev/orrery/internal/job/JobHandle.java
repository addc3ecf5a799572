package dev.orrery.internal.job;

import dev.orrery.Job;
import dev.orrery.JobContext;
import dev.orrery.JobId;

/** One job, as its {@link JobRunner} sees it. */
public interface JobHandle extends JobContext {
  Job<?> job();

  JobId id();

  /** The ordinal of the dimension that started it. */
  int ordinal();

  /** The name of the dimension that started the job. */
  String dimension();

  /** Says where the job's code is. The reason of a timeout starts with that text. */
  void runsAt(String place);
}
