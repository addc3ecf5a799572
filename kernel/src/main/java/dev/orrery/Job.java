package dev.orrery;

import org.jspecify.annotations.Nullable;

/**
 * Work that a dimension hands to the workers, while it goes on ticking. See {@link
 * Dimension#startJob(Job)}.
 *
 * <p>A <i>named</i> job is a record of {@linkplain ValueType values} with an {@link
 * DimensionBuilder#onJob} hook. It is saved, and runs again after a restore, so its result should
 * depend on its components and its context alone. An <i>anonymous</i> job is any job that is
 * started with a callback. No snapshot can hold it.
 *
 * @param <R> the type of its result. For a named job it is a value, or {@code Void}.
 */
@FunctionalInterface
public interface Job<R extends @Nullable Object> {
  /**
   * Does the work, on a worker's thread. It cannot reach the world, and must not wait for its own
   * simulation. Whatever it throws fails this job alone.
   */
  R run(JobContext context) throws Exception;
}
