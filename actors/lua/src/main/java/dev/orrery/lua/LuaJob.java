package dev.orrery.lua;

import dev.orrery.Job;
import dev.orrery.JobContext;
import dev.orrery.lua.internal.job.FunctionJob;
import org.jspecify.annotations.Nullable;

/**
 * A job that calls a {@linkplain AsyncEngine#preload preloaded} Lua function. Start it like any
 * other job.
 *
 * <p>For a named job, implement this interface with a record. The function gets the record's
 * components as one table. Its result is converted to {@code R} as by {@link LuaValue#as}, and must
 * not be nil unless {@code R} is {@code Void} or {@link LuaValue}.
 */
public interface LuaJob<R extends @Nullable Object> extends Job<R> {
  /**
   * Creates an anonymous job that calls the function of that name. The arguments are copied now.
   *
   * @param result a record, {@code Map}, or any other class that {@link LuaValue#as} takes
   * @throws IllegalArgumentException for an argument that {@link LuaValue#of} would refuse
   */
  static <R> Job<R> call(String function, Class<R> result, @Nullable Object... arguments) {
    return FunctionJob.forJava(function, result, arguments);
  }

  /** The function's global name, such as {@code find_path} or {@code maze.solve}. */
  String function();

  /**
   * Throws {@link IllegalStateException}. A Lua worker runs the job instead, so this method is
   * reached only in a model that has no {@link AsyncEngine}.
   */
  @Override
  default R run(JobContext context) {
    throw FunctionJob.noEngine();
  }
}
