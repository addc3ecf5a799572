package dev.orrery.runtime.internal.host;

import dev.orrery.Outcome;
import dev.orrery.SimulationException;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.host.Journal;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.runtime.SaveSettings;
import dev.orrery.runtime.internal.save.SaveRequest;
import dev.orrery.runtime.internal.save.Saver;
import dev.orrery.runtime.internal.thread.Waiting;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The waiting that a host's calls do for saves and the journal. */
record SaveCalls(Saver saver, SaveSettings settings, TickPool pool) {
  /** A journal goes on from a save, which also holds what the start hooks changed. */
  void afterStart() {
    if (saver.journal() != null) {
      Waiting.forReply(saver.request().ended.copy(), "start");
      saver
          .journalProblem()
          .ifPresent(
              problem -> {
                throw new SaveException(problem, null);
              });
    }
  }

  CompletableFuture<SaveInfo> save() {
    if (settings.synchronous()) {
      pool.checkOutside("save");
    }
    SaveRequest wish = saver.request();
    if (settings.synchronous()) {
      awaitEnd(wish, "save");
    }
    return wish.told;
  }

  void awaitSaves() {
    pool.checkOutside("awaitSaves");
    saver
        .pending()
        .ifPresent(
            wish -> {
              awaitEnd(wish, "awaitSaves");
              Waiting.forReply(wish.ended, "awaitSaves");
            });
  }

  /** The answer of a command that has run, once the journal lets it be told. */
  <R extends @Nullable Object> R whenDurable(Outcome<R> outcome) {
    Journal journal = saver.journal();
    if (journal == null) {
      return outcome.result();
    }
    CompletableFuture<Optional<String>> problem = new CompletableFuture<>();
    journal.beforeTelling(problem::complete);
    return OutcomeValue.durableResult(
        Journal.qualified(outcome, Waiting.forReply(problem, "execute")));
  }

  /** Waits for a commit that has the clock, and says how long after a moment the last one ended. */
  long commitNanosAfter(long nanos) {
    CompletableFuture<Long> commit = saver.lastCommit().orElse(null);
    return commit != null && Waiting.until(nanos + settings.closeTimeout().toNanos(), commit)
        ? Math.max(0, commit.join() - nanos)
        : 0;
  }

  /** Waits for the pending save and the final one, and says what went wrong. */
  @Nullable SimulationException finish(long startNanos) {
    CompletableFuture<Optional<SimulationException>> finished = saver.finish();
    long deadlineNanos = startNanos + settings.closeTimeout().toNanos();
    if (!Waiting.until(deadlineNanos, finished)) {
      return new SaveException(
          (settings.store().isPresent()
                  ? "gave up waiting for the last save after %s ms (orrery.save.close-timeout); the"
                      + " store stays locked until it ends"
                  : "gave up waiting for a recording's last rows after %s ms"
                      + " (orrery.save.close-timeout)")
              .formatted(settings.closeTimeout().toMillis()),
          null);
    }
    Waiting.until(
        deadlineNanos,
        CompletableFuture.allOf(saver.untold().toArray(CompletableFuture<?>[]::new)));
    return finished.join().orElse(null);
  }

  private static void awaitEnd(SaveRequest wish, String method) {
    for (CompletableFuture<SaveInfo> future : List.of(wish.ended, wish.told)) {
      Waiting.forReply(future.handle((save, failure) -> true), method);
    }
  }
}
