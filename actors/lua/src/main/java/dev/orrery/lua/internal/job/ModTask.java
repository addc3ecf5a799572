package dev.orrery.lua.internal.job;

import dev.orrery.Job;
import dev.orrery.JobContext;
import dev.orrery.internal.job.Extension.Labelled;
import dev.orrery.lua.LuaValue;

/**
 * A mod's named job. Saves hold the names of this record and its components.
 *
 * @param generation that of the version which started it
 * @param dueTicks the delay that it was started with, or 0 for none
 */
public record ModTask(String mod, long generation, String name, LuaValue data, long dueTicks)
    implements Job<LuaValue>, Labelled {
  @Override
  public LuaValue run(JobContext context) {
    throw FunctionJob.noEngine();
  }

  @Override
  public String label() {
    return mod + ":" + name;
  }
}
