package dev.orrery.internal.dimension;

import dev.orrery.internal.base.Names;
import dev.orrery.internal.failure.Failures;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Logs the host's messages that failed in one dimension in one tick. Players choose what fails and
 * how often, so the lines are few and short, and their words are quoted.
 */
final class FailedMailLog {
  private static final Logger LOG = LoggerFactory.getLogger(FailedMailLog.class);
  private static final int MAX_IN_FULL = 10;
  private static final int MAX_CHARACTERS = 1_000;

  private final String dimension;
  private final long tick;
  private int count;

  /** Stands for an exception, whose own message a logger would print as it is. */
  private static final class Quoted extends Exception {
    private static final long serialVersionUID = 1;

    Quoted(Throwable thrown, int depth) {
      super(describe(thrown), causeOf(thrown, depth));
      setStackTrace(thrown.getStackTrace());
    }

    private static String describe(Throwable thrown) {
      String message = thrown.getMessage();
      return thrown.getClass().getName() + (message == null ? "" : ": " + quote(message));
    }

    private static @Nullable Quoted causeOf(Throwable thrown, int depth) {
      Throwable cause = thrown.getCause();
      return cause == null || depth == Failures.MAX_CAUSES ? null : new Quoted(cause, depth + 1);
    }
  }

  FailedMailLog(String dimension, long tick) {
    this.dimension = dimension;
    this.tick = tick;
  }

  void add(String hook, Output.Undelivered failed) {
    if (++count <= MAX_IN_FULL) {
      Throwable cause = failed.cause();
      LOG.atWarn()
          .setCause(cause == null ? null : new Quoted(cause, 1))
          .log(
              "{} failed in tick {}, and the host's message was undone: {}",
              Names.hook(hook, dimension),
              tick,
              quote(String.valueOf(failed.failure())));
    }
  }

  /** Tells how many were left out. */
  void finish() {
    if (count > MAX_IN_FULL) {
      LOG.warn(
          "{} more of the host's messages to dimension {} failed in tick {}, and were undone; their"
              + " outcomes say why",
          count - MAX_IN_FULL,
          Names.quote(dimension),
          tick);
    }
  }

  private static String quote(String text) {
    return text.length() <= MAX_CHARACTERS
        ? Names.quote(text)
        : Names.quote(text.substring(0, MAX_CHARACTERS)) + "...";
  }
}
