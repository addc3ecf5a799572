package dev.orrery.lua.internal.sandbox;

import dev.orrery.internal.job.LimitLog;
import dev.orrery.lua.LuaException;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds one call into Lua to its limits.
 *
 * <p>A <i>safepoint</i> is each check of the limits and each call of a Java function. Their count
 * is the same in every run. So the journal records the count at which a limit stopped a script, and
 * a replay stops the script at the same count.
 */
final class CallGuard {
  private static final String OUT_OF_MEMORY = "ran out of memory";

  /** A replay follows its journal, and has a longer timeout only so that it is sure to end. */
  private static final int REPLAY_TIMEOUT_FACTOR = 10;

  enum Cause {
    INSTRUCTIONS,
    TIME,
    MEMORY,
    CANCELLED,
    /** An Error of the JVM's, or a {@link HostCall.ExitException}, which no script may catch. */
    THROWN
  }

  private final CallContext context;
  private final BooleanSupplier isCancelled;

  private final LuaLimits limits;
  private final long maxSteps;
  private final long maxBytes;
  private final long deadlineNanos;
  private final long call;
  private final LimitLog.@Nullable AbortedCall expected;
  private long steps;
  private long safepoints;
  private long nextCollectionBytes;
  private @Nullable Cause cause;
  private @Nullable Throwable thrown;

  CallGuard(LuaLimits limits, long exemptBytes, CallContext context, BooleanSupplier isCancelled) {
    this.isCancelled = isCancelled;
    this.limits = limits;
    maxBytes = limits.memoryBytes() + Math.min(exemptBytes, Long.MAX_VALUE - limits.memoryBytes());
    this.context = context;
    LimitLog limiter = context.limiter();
    boolean replaying = limiter != null && limiter.isReplaying();
    call =
        limiter == null || context.call() < 0
            ? context.call()
            : limiter.nextCall(context.ordinal());
    expected = limiter != null && replaying ? limiter.expected(context.ordinal(), call) : null;
    // A replay follows its journal, since the limit may have been changed since.
    maxSteps = replaying ? Long.MAX_VALUE : limits.instructions();
    deadlineNanos =
        System.nanoTime() + limits.timeout().toNanos() * (replaying ? REPLAY_TIMEOUT_FACTOR : 1);
    nextCollectionBytes = maxBytes;
  }

  @Nullable Cause cause() {
    return cause;
  }

  /** Counts a safepoint, and says whether the call must stop. */
  boolean safepoint() {
    if (cause == null) {
      safepoints++;
      if (expected != null && safepoints >= expected.step()) {
        cause = causeOf(expected);
      }
    }
    return cause != null;
  }

  /** Counts a safepoint and that many instructions, and says whether the call must stop. */
  boolean charge(long more) {
    if (!safepoint()) {
      steps += Math.min(more, Long.MAX_VALUE - steps);
      if (steps > maxSteps) {
        cause = Cause.INSTRUCTIONS;
      } else {
        checkTime();
      }
    }
    return cause != null;
  }

  /** Whether that much memory in use calls for a collection and then {@link #checkMemory}. */
  boolean wantsCollection(double bytes) {
    return cause == null && bytes > nextCollectionBytes;
  }

  /** Checks the memory that is left after a collection, and says whether the call must stop. */
  boolean checkMemory(double liveBytes) {
    // With some slack, or a call near its limit would do nothing but collect.
    nextCollectionBytes = Math.max(maxBytes, (long) (liveBytes * 1.25));
    if (cause == null && liveBytes > maxBytes) {
      // This may come between two safepoints, and a replay must still reach the first of them.
      safepoints++;
      cause = Cause.MEMORY;
    }
    if (cause == null && context.limiter() == null) {
      checkTime();
    }
    return cause != null;
  }

  void stopFor(Throwable fatal) {
    cause = Cause.THROWN;
    thrown = fatal;
  }

  /** Ends the call. A replay that has not reached its journalled stop is stopped now. */
  void end() {
    if (expected != null && cause != Cause.THROWN) {
      cause = causeOf(expected);
    }
  }

  /** The exception for a call that was stopped at that file and line. It journals the stop. */
  RuntimeException failureAt(String site) {
    if (thrown instanceof Error error) {
      throw error;
    }
    if (thrown instanceof RuntimeException exit) {
      return exit;
    }
    String message = expected != null ? expected.reason() : site + explain();
    LimitLog limiter = context.limiter();
    if (limiter != null && !limiter.isReplaying()) {
      limiter.aborted(context.ordinal(), call, safepoints, message);
    }
    return new LuaException(message, cause == Cause.TIME || cause == Cause.INSTRUCTIONS, null);
  }

  private void checkTime() {
    if (isCancelled.getAsBoolean()) {
      cause = Cause.CANCELLED;
    } else if (System.nanoTime() - deadlineNanos >= 0) {
      cause = Cause.TIME;
    }
  }

  private String explain() {
    return switch (Objects.requireNonNull(cause)) {
      case INSTRUCTIONS ->
          "ran past its limit of %s instructions (%s.instructions)"
              .formatted(limits.instructions(), limits.section());
      case TIME ->
          "timed out after %s ms (%s.timeout)"
              .formatted(limits.timeout().toMillis(), limits.section());
      case MEMORY ->
          "%s, with a limit of %s bytes (%s.memory)"
              .formatted(OUT_OF_MEMORY, limits.memoryBytes(), limits.section());
      case CANCELLED, THROWN -> "was cancelled";
    };
  }

  private static Cause causeOf(LimitLog.AbortedCall abort) {
    return abort.reason().contains(OUT_OF_MEMORY) ? Cause.MEMORY : Cause.TIME;
  }
}
