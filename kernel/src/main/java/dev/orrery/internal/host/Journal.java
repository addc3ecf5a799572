package dev.orrery.internal.host;

import dev.orrery.Outcome;
import dev.orrery.internal.command.OutcomeValue;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where a world writes down its inputs. No method waits for a disk. */
public interface Journal {
  /** The number of this run among all that the store has had. */
  long run();

  /** The most cells that a world may have for each of its ticks to be checked. */
  long checkLimit();

  /** Adds an entry. Only the boundary calls it. */
  void add(JournalEntry entry);

  /** Says that something has happened which no entry can hold. It takes a save to get past that. */
  void skip();

  /** Whether it is waiting for a save, and drops all entries until then. */
  boolean isSuspended();

  /** Whether it is time for a checksum, even if there is nothing to acknowledge. */
  boolean wantsChecksum();

  /**
   * Calls back, in the order of these calls, once outcomes of all entries so far may be
   * acknowledged. The argument says why they are not durable, if they should be and are not.
   */
  void beforeAcknowledging(Consumer<Optional<String>> callback);

  /**
   * Calls back, in the order of these calls, once all entries so far are durable, or with false
   * once they never will be. It outlasts a failure of the disk that a later save mends.
   */
  void whenSettled(Consumer<Boolean> callback);

  /** Completes once all callbacks so far have run, but for those that wait for a save. */
  CompletableFuture<?> flush();

  /** The outcome to acknowledge, given any problem that the journal has reported. */
  static <R extends @Nullable Object> Outcome<R> qualified(
      Outcome<R> outcome, Optional<String> problem) {
    return problem.isEmpty() || !outcome.succeeded()
        ? outcome
        : new OutcomeValue<>(
            Outcome.Status.NOT_DURABLE,
            outcome.result(),
            "it took effect, but a crash before the next save may lose it: " + problem.get(),
            null);
  }
}
