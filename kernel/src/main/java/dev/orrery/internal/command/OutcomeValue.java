package dev.orrery.internal.command;

import dev.orrery.HookException;
import dev.orrery.Outcome;
import dev.orrery.OutcomeException;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.value.SelfHashing;
import dev.orrery.internal.value.ValueHash;
import dev.orrery.internal.value.Weight;
import java.lang.reflect.Type;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The implementation of {@link Outcome}.
 *
 * @param answer the result, or for {@code REFUSED} the record that says why
 * @param cause the exception, for a host to debug with. The world never stores it.
 */
public record OutcomeValue<R extends @Nullable Object>(
    Outcome.Status status, @Nullable R answer, String reason, @Nullable Throwable cause)
    implements Outcome<R>, SelfHashing {
  private static final Pattern JDK_TYPE = Pattern.compile("(javax?|jdk|sun)\\..*");

  public static <R extends @Nullable Object> OutcomeValue<R> done(@Nullable R answer) {
    return new OutcomeValue<>(Status.DONE, answer, "", null);
  }

  public static <R extends @Nullable Object> OutcomeValue<R> of(Status status, String reason) {
    return new OutcomeValue<>(status, null, reason, null);
  }

  public static <R extends @Nullable Object> OutcomeValue<R> failed(Throwable cause) {
    boolean explainsItself = isRejection(cause) || cause instanceof HookException;
    return new OutcomeValue<>(
        Status.FAILED,
        null,
        explainsItself ? String.valueOf(cause.getMessage()) : cause.toString(),
        cause);
  }

  /**
   * The result, for a caller who sees no status. It throws for {@code NOT_DURABLE} too, so that a
   * write which may be lost is not taken for a safe one.
   */
  public static <R extends @Nullable Object> R durableResult(Outcome<R> outcome) {
    if (outcome.status() == Status.NOT_DURABLE) {
      throw new OutcomeException(outcome.status(), outcome.reason(), null);
    }
    return outcome.result();
  }

  /**
   * This outcome as a hook may see it: with no exception, and a reason that is equal in every run.
   * The JVM drops the messages of its own exceptions in hot code, so those are left out.
   */
  public OutcomeValue<R> forTheWorld() {
    return cause == null ? this : of(status, sameInEveryRun(cause));
  }

  private static String sameInEveryRun(Throwable thrown) {
    Throwable inHook = thrown.getCause();
    if (thrown instanceof HookException failure && inHook != null) {
      return Names.hook(failure.hook(), failure.dimension()) + " failed: " + sameInEveryRun(inHook);
    }
    if (isRejection(thrown)) {
      return String.valueOf(thrown.getMessage());
    }
    String type =
        thrown instanceof RemoteThrowable remote ? remote.className() : thrown.getClass().getName();
    boolean isTheJdks = JDK_TYPE.matcher(type).matches();
    return isTheJdks || thrown.getMessage() == null ? type : type + ": " + thrown.getMessage();
  }

  private static boolean isRejection(Throwable thrown) {
    return (thrown instanceof IllegalArgumentException || thrown instanceof IllegalStateException)
        && thrown.getMessage() != null;
  }

  @Override
  @SuppressWarnings("NullAway") // The answer is null only if the command's R allows it.
  public R result() {
    if (!succeeded() && status != Status.NOT_DURABLE) {
      throw new OutcomeException(status, reason, cause);
    }
    return answer;
  }

  @Override
  public Optional<Throwable> failure() {
    return Optional.ofNullable(cause);
  }

  @Override
  public <T> Optional<T> refusal(Class<T> type) {
    return status == Status.REFUSED && type.isInstance(answer)
        ? Optional.of(type.cast(answer))
        : Optional.empty();
  }

  /** The type of {@link #answer} for a status, given the type of the result. */
  public static Type answerTypeFor(Status status, Type result) {
    return status == Status.REFUSED ? Record.class : result;
  }

  /** Hashes the success and the result, but not the reason, which may name a thread or address. */
  @Override
  public void addTo(Hasher hasher) {
    new ValueHash(hasher.add(succeeded())).add(answer);
  }

  @Override
  public long weight(long limit) {
    return 1 + Weight.of(answer, limit);
  }

  @Override
  public String toString() {
    return status + ": " + (succeeded() ? answer : reason);
  }

  /** Stands in for an exception from another JVM, whose class is never loaded here by name. */
  public interface RemoteThrowable {
    /** The name of the class that was thrown. */
    String className();
  }
}
