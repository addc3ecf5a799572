package dev.orrery;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Thrown by a hook to refuse a request or a message from the host. All that the hook has changed is
 * undone, nothing is logged, and the outcome is {@link Outcome.Status#REFUSED}. It has no stack
 * trace, so it is cheap.
 *
 * <p>Anywhere else it is an exception like any other: a command that throws it has {@code FAILED}.
 */
public final class RefusedException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  private final transient @Nullable Record detail;

  /** Refuses with words for people, which the host gets as {@link Outcome#reason}. */
  public RefusedException(String reason) {
    super(Objects.requireNonNull(reason, "reason"));
    detail = null;
  }

  /**
   * Refuses with words for people, and a record that the host gets from {@link Outcome#refusal}.
   * The record's class must be listed in {@link Model.Builder#refusals}.
   */
  public RefusedException(String reason, Record detail) {
    super(Objects.requireNonNull(reason, "reason"));
    this.detail = Objects.requireNonNull(detail, "detail");
  }

  /** The record that says why, if there is one. */
  public Optional<Record> detail() {
    return Optional.ofNullable(detail);
  }

  /** Records no stack trace. */
  @Override
  @SuppressWarnings("UnsynchronizedOverridesSynchronized") // It touches no state.
  public Throwable fillInStackTrace() {
    return this;
  }
}
