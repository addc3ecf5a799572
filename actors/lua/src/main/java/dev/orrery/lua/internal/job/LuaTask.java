package dev.orrery.lua.internal.job;

import dev.orrery.Job;
import dev.orrery.JobContext;
import dev.orrery.internal.job.Extension.Labelled;
import dev.orrery.lua.LuaValue;

/** A script's named job. Saves hold the names of this record and its components. */
public record LuaTask(String name, LuaValue data) implements Job<LuaValue>, Labelled {
  @Override
  public LuaValue run(JobContext context) {
    throw FunctionJob.noEngine();
  }

  @Override
  public String label() {
    return name;
  }
}
