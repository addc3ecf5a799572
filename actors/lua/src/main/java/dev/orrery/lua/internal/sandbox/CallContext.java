package dev.orrery.lua.internal.sandbox;

import dev.orrery.RandomStream;
import dev.orrery.internal.job.CallLimiter;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * On whose behalf Lua is called.
 *
 * @param random opens the stream of {@code math.random}
 * @param limiter journals where a limit stopped a script
 */
public record CallContext(
    Supplier<RandomStream> random,
    BooleanSupplier isCancelled,
    @Nullable CallLimiter limiter,
    int ordinal) {
  /** The name of the random stream. */
  public static final String STREAM = "orrery.lua";

  /** For code that runs alike everywhere, and so belongs to no world. */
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
