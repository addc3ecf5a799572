package dev.orrery.internal.command;

import dev.orrery.CommandException;
import dev.orrery.HookException;
import dev.orrery.Outcome;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.value.SelfHashing;
import dev.orrery.internal.value.ValueHash;
import org.jspecify.annotations.Nullable;

/**
 * An outcome.
 *
 * @param cause for a host to debug with. The world keeps none.
 */
public record Ending<R extends @Nullable Object>(
    Outcome.Status status, @Nullable R answer, String reason, @Nullable Throwable cause)
    implements Outcome<R>, SelfHashing {
  public static <R extends @Nullable Object> Ending<R> done(@Nullable R answer) {
    return new Ending<>(Status.DONE, answer, "", null);
  }

  public static <R extends @Nullable Object> Ending<R> of(Status status, String reason) {
    return new Ending<>(status, null, reason, null);
  }

  /** An exception that refuses something explains itself. Any other needs its class. */
  public static <R extends @Nullable Object> Ending<R> failed(Throwable cause) {
    boolean refuses =
        cause instanceof IllegalArgumentException
            || cause instanceof IllegalStateException
            || cause instanceof HookException;
    String message = refuses ? cause.getMessage() : null;
    return new Ending<>(Status.FAILED, null, message == null ? cause.toString() : message, cause);
  }

  public Ending<R> withoutCause() {
    return new Ending<>(status, answer, reason, null);
  }

  @Override
  @SuppressWarnings("NullAway") // The answer is null only if the command's R allows it.
  public R result() {
    if (!succeeded()) {
      throw new CommandException(reason, cause);
    }
    return answer;
  }

  /** The words of a failure are left out: they may hold an address or a thread's name. */
  @Override
  public void addTo(Hasher hasher) {
    new ValueHash(hasher.add(succeeded())).add(answer);
  }

  @Override
  public String toString() {
    return status + ": " + (succeeded() ? answer : reason);
  }
}
