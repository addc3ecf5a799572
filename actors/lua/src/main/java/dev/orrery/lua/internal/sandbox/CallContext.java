package dev.orrery.lua.internal.sandbox;

import dev.orrery.RandomStream;
import dev.orrery.internal.job.LimitLog;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one call into Lua gets from the job, dimension or command that makes it.
 *
 * @param random opens the stream of {@code math.random}
 * @param limiter journals where a limit stopped a script, and is null for a call that is not
 *     journalled
 * @param ordinal the calling dimension's, for the limiter
 * @param call the limiter's number for a call that runs beside others of its dimension, which is
 *     negative. With 0 the calls are numbered as they come.
 */
public record CallContext(
    Supplier<RandomStream> random,
    BooleanSupplier isCancelled,
    @Nullable LimitLog limiter,
    int ordinal,
    long call) {
  /** The name of the random stream behind {@code math.random}. */
  public static final String STREAM = "orrery.lua";

  /** A context for a call that is numbered as it comes. */
  public CallContext(
      Supplier<RandomStream> random,
      BooleanSupplier isCancelled,
      @Nullable LimitLog limiter,
      int ordinal) {
    this(random, isCancelled, limiter, ordinal, 0);
  }

  /** A context for code that belongs to no world, such as a preloaded file. */
  public static CallContext withoutWorld(BooleanSupplier isCancelled) {
    return new CallContext(
        () -> {
          throw new IllegalStateException(
              "math.random has no world to be seeded from here; call math.randomseed first");
        },
        isCancelled,
        null,
        0);
  }
}
