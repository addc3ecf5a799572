package dev.orrery.lua;

import dev.orrery.Job;
import dev.orrery.JobContext;
import dev.orrery.lua.internal.job.FunctionJob;
import org.jspecify.annotations.Nullable;

/**
 * A job that a {@linkplain AsyncEngine#preload preloaded} Lua function does. Start it as any other.
 *
 * <p>For a named job, implement this with a record. The function gets its components as one table.
 * What it returns becomes an {@code R}, as by {@link LuaValue#as}, and must not be nil unless that
 * is {@code Void} or {@link LuaValue}.
 */
public interface LuaJob<R extends @Nullable Object> extends Job<R> {
  /**
   * An anonymous job, whose arguments are copied now.
   *
   * @param result a record, {@code Map}, or any other class that {@link LuaValue#as} takes
   * @throws IllegalArgumentException for an argument that {@link LuaValue#of} would refuse
   */
  static <R> Job<R> call(String function, Class<R> result, @Nullable Object... arguments) {
    return FunctionJob.forJava(function, result, arguments);
  }

  /** The function's global name, such as {@code find_path} or {@code maze.solve}. */
  String function();

  /** Only a model with no engine gets here. */
  @Override
  default R run(JobContext context) {
    throw FunctionJob.noEngine();
  }
}
