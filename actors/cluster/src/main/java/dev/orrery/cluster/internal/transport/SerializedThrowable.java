package dev.orrery.cluster.internal.transport;

import dev.orrery.HookException;
import dev.orrery.Outcome;
import dev.orrery.OutcomeException;
import dev.orrery.SimulationException;
import dev.orrery.internal.command.OutcomeValue.RemoteThrowable;
import dev.orrery.persistence.SaveException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An exception, as it travels. Orrery's own come back as they were. Any other comes back as a
 * stand-in with the same words and stack, so that no name from the network ever loads a class.
 */
record SerializedThrowable(
    Sort sort,
    String className,
    @Nullable String message,
    String text,
    List<String> details,
    List<Line> stack,
    @Nullable SerializedThrowable cause,
    List<SerializedThrowable> suppressed) {
  /** How deep causes are followed, and how many suppressed exceptions are kept. */
  private static final int MAX_RELATED = 16;

  /** What the kernel, or a host, tells apart. */
  enum Sort {
    HOOK,
    SAVE,
    INTERRUPTION,
    SIMULATION,
    COMMAND,
    ARGUMENT,
    STATE,
    MEMORY,
    ERROR,
    UNCHECKED,
    CHECKED
  }

  /** One frame of a stack. */
  record Line(String type, String method, @Nullable String file, int number) {
    static Line of(StackTraceElement frame) {
      return new Line(
          frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber());
    }

    StackTraceElement frame() {
      return new StackTraceElement(type, method, file, number);
    }
  }

  static SerializedThrowable of(Throwable thrown) {
    return of(thrown, 0, true);
  }

  private static SerializedThrowable of(Throwable thrown, int depth, boolean withSuppressed) {
    List<String> details = List.of();
    if (thrown instanceof HookException hook) {
      details = List.of(hook.dimension(), Long.toString(hook.tick()), hook.hook());
    } else if (thrown instanceof SaveException save) {
      details = save.file().stream().toList();
    } else if (thrown instanceof OutcomeException outcome) {
      details = List.of(outcome.status().name());
    }
    Throwable cause = thrown.getCause();
    return new SerializedThrowable(
        sortOf(thrown),
        thrown instanceof RemoteThrowable relayed
            ? relayed.className()
            : thrown.getClass().getName(),
        thrown.getMessage(),
        thrown.toString(),
        details,
        Arrays.stream(thrown.getStackTrace()).map(Line::of).toList(),
        cause == null || depth == MAX_RELATED ? null : of(cause, depth + 1, false),
        Arrays.stream(thrown.getSuppressed())
            .limit(withSuppressed ? MAX_RELATED : 0)
            .map(each -> of(each, depth, false))
            .toList());
  }

  Throwable revive() {
    Throwable inner = cause == null ? null : cause.revive();
    Throwable thrown = revive(inner);
    thrown.setStackTrace(stack.stream().map(Line::frame).toArray(StackTraceElement[]::new));
    suppressed.forEach(each -> thrown.addSuppressed(each.revive()));
    return thrown;
  }

  private Throwable revive(@Nullable Throwable inner) {
    String words = String.valueOf(message);
    return switch (sort) {
      case HOOK ->
          inner == null
              ? new SimulationException(words, null)
              : new HookException(
                  details.get(0), Long.parseLong(details.get(1)), details.get(2), inner);
      case SAVE -> new SaveException(words, details.isEmpty() ? null : details.get(0), null, inner);
      case INTERRUPTION -> new TermEndedException(words);
      case SIMULATION -> new SimulationException(words, inner);
      case COMMAND -> new OutcomeException(Outcome.Status.valueOf(details.get(0)), words, inner);
      case ARGUMENT ->
          is(IllegalArgumentException.class)
              ? new IllegalArgumentException(message, inner)
              : new FarArgument(this, inner);
      case STATE ->
          is(IllegalStateException.class)
              ? new IllegalStateException(message, inner)
              : new FarState(this, inner);
      case MEMORY -> new OutOfMemoryError(message);
      case ERROR -> new FarError(this, inner);
      case UNCHECKED -> new FarUnchecked(this, inner);
      case CHECKED -> new FarChecked(this, inner);
    };
  }

  private boolean is(Class<?> type) {
    return className.equals(type.getName());
  }

  private static Sort sortOf(Throwable thrown) {
    if (thrown instanceof HookException) {
      return Sort.HOOK;
    } else if (thrown instanceof SaveException) {
      return Sort.SAVE;
    } else if (thrown instanceof TermEndedException) {
      return Sort.INTERRUPTION;
    } else if (thrown instanceof SimulationException) {
      return Sort.SIMULATION;
    } else if (thrown instanceof OutcomeException) {
      return Sort.COMMAND;
    } else if (thrown instanceof IllegalArgumentException) {
      return Sort.ARGUMENT;
    } else if (thrown instanceof IllegalStateException) {
      return Sort.STATE;
    } else if (thrown instanceof Error) {
      return thrown instanceof OutOfMemoryError ? Sort.MEMORY : Sort.ERROR;
    }
    return thrown instanceof RuntimeException ? Sort.UNCHECKED : Sort.CHECKED;
  }

  @SuppressWarnings("OverrideThrowableToString") // Outcomes and failures quote it.
  private static final class FarArgument extends IllegalArgumentException
      implements RemoteThrowable {
    private final SerializedThrowable sent;

    FarArgument(SerializedThrowable sent, @Nullable Throwable cause) {
      super(sent.message, cause);
      this.sent = sent;
    }

    @Override
    public String className() {
      return sent.className;
    }

    @Override
    public String toString() {
      return sent.text;
    }
  }

  @SuppressWarnings("OverrideThrowableToString") // Outcomes and failures quote it.
  private static final class FarState extends IllegalStateException implements RemoteThrowable {
    private final SerializedThrowable sent;

    FarState(SerializedThrowable sent, @Nullable Throwable cause) {
      super(sent.message, cause);
      this.sent = sent;
    }

    @Override
    public String className() {
      return sent.className;
    }

    @Override
    public String toString() {
      return sent.text;
    }
  }

  @SuppressWarnings("OverrideThrowableToString") // Outcomes and failures quote it.
  private static final class FarError extends Error implements RemoteThrowable {
    private final SerializedThrowable sent;

    FarError(SerializedThrowable sent, @Nullable Throwable cause) {
      super(sent.message, cause);
      this.sent = sent;
    }

    @Override
    public String className() {
      return sent.className;
    }

    @Override
    public String toString() {
      return sent.text;
    }
  }

  @SuppressWarnings("OverrideThrowableToString") // Outcomes and failures quote it.
  private static final class FarUnchecked extends RuntimeException implements RemoteThrowable {
    private final SerializedThrowable sent;

    FarUnchecked(SerializedThrowable sent, @Nullable Throwable cause) {
      super(sent.message, cause);
      this.sent = sent;
    }

    @Override
    public String className() {
      return sent.className;
    }

    @Override
    public String toString() {
      return sent.text;
    }
  }

  @SuppressWarnings("OverrideThrowableToString") // Outcomes and failures quote it.
  private static final class FarChecked extends Exception implements RemoteThrowable {
    private final SerializedThrowable sent;

    FarChecked(SerializedThrowable sent, @Nullable Throwable cause) {
      super(sent.message, cause);
      this.sent = sent;
    }

    @Override
    public String className() {
      return sent.className;
    }

    @Override
    public String toString() {
      return sent.text;
    }
  }
}
