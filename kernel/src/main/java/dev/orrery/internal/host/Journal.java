package dev.orrery.internal.host;

import dev.orrery.Event;
import dev.orrery.Listener;
import dev.orrery.Outcome;
import dev.orrery.internal.command.OutcomeValue;
import java.util.Iterator;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where a world writes down its inputs, and what a replay needs to read them back. No method waits
 * for a disk.
 */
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

  /** The events of replays, which wait outside memory until somebody can be listening. */
  interface ReplayBacklog {
    /** For a replay that nobody will hear of. */
    ReplayBacklog NONE = new ReplayBacklog() {};

    /** The number of the run that keeps it. */
    default long run() {
      return 0;
    }

    /** Takes the next event of the replay under way. */
    default void add(Event<Record> event) {}

    /** Says that the replay is over. */
    default void seal() {}

    default boolean isEmpty() {
      return true;
    }

    /**
     * Reads all the events in order, with a gap for any that are damaged. Any thread may call it.
     */
    default void read(Consumer<Event<Record>> events, Consumer<Listener.Gap> gaps) {}

    /**
     * Says that the listeners are getting the events, and have had them all once that completes.
     */
    default void handedOut(CompletableFuture<?> heard) {}
  }

  /**
   * A journal, and what to do with what comes of its replay.
   *
   * @param save the number of the save that it goes on from
   * @param migrated whether a migration has changed that save, so that no checksum can vouch for it
   * @param onChange gets each difference from the run that wrote it, or is null to refuse any
   * @param events gets the events
   */
  record ReplayPlan(
      Iterator<JournalEntry> journal,
      long save,
      boolean migrated,
      @Nullable Consumer<String> onChange,
      ReplayBacklog events) {}

  /** A run that goes on from a state of its own, as a cluster does after the loss of a node. */
  interface Recovery {
    /** The journal has this input, so it must not be taken again. */
    void answered(JournalEntry.InputId input, Outcome<?> outcome);

    /** Whether a dimension had had its start hooks in this run when the state was saved. */
    boolean hadStarted(int ordinal);
  }
}
