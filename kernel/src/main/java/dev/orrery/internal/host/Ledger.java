package dev.orrery.internal.host;

import dev.orrery.Outcome;
import dev.orrery.internal.command.Ending;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where a world writes down its inputs. No method waits for a disk. */
public interface Ledger {
  /** The most cells that a check of the world may read. */
  long checkLimit();

  /** Adds an entry. Only the boundary calls it. */
  void add(Happening happening);

  /**
   * Calls back, in the order of these calls, once outcomes of all entries so far may be told. The
   * argument says why they are not durable, if they should be and are not.
   */
  void beforeTelling(Consumer<Optional<String>> callback);

  /** The outcome to tell, given what the callback was told. */
  static <R extends @Nullable Object> Outcome<R> qualified(
      Outcome<R> outcome, Optional<String> problem) {
    return problem.isEmpty() || !outcome.succeeded()
        ? outcome
        : new Ending<>(
            Outcome.Status.NOT_DURABLE,
            outcome.result(),
            "it took effect, but a crash before the next save may lose it: " + problem.get(),
            null);
  }
}
