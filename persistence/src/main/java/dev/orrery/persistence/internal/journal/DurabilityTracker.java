package dev.orrery.persistence.internal.journal;

import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Knows which entries are durable, and holds the callbacks that wait for that. Only the journal's
 * thread changes it.
 *
 * <p>An entry is durable in an unbroken chain of segments that starts at a published save, or once
 * a save that was begun after it is published.
 */
final class DurabilityTracker {
  /** Stands for the number of a save that has yet to begin. */
  private static final long NEXT_SAVE = Long.MAX_VALUE;

  private final Queue<Waiter<Optional<String>>> outcomes = new ArrayDeque<>();
  private final Queue<Waiter<Boolean>> events = new ArrayDeque<>();

  /** The save that the entries of now depend on. */
  private volatile long chainStart = NEXT_SAVE;

  private volatile long lastPublished;
  private long lastBegun;

  /** Why entries cannot be made durable for now. Only a later save than {@link #failedAt} helps. */
  private volatile @Nullable String problem;

  private long failedAt;
  private boolean isSaving;

  /** Why no more saves will begin. */
  private volatile @Nullable String noMoreSavesReason;

  private static final class Waiter<T> {
    final Consumer<T> callback;
    long save;

    Waiter(Consumer<T> callback, long save) {
      this.callback = callback;
      this.save = save;
    }
  }

  /** Whether what is written now is durable at once. Any thread may ask. */
  boolean isDurable() {
    return lastPublished >= chainStart;
  }

  /** Why entries cannot be made durable for now, if they cannot. Any thread may ask. */
  Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  /** Why the last entries are not durable, if they are not. */
  Optional<String> whyNotDurable() {
    return isDurable()
        ? Optional.empty()
        : problem().or(() -> Optional.ofNullable(noMoreSavesReason));
  }

  /** Whether somebody waits for a save that nobody may have asked for. */
  boolean needsSave() {
    return chainStart == NEXT_SAVE
        && problem == null
        && Stream.concat(outcomes.stream(), events.stream()).anyMatch(one -> one.save == NEXT_SAVE);
  }

  void awaitOutcome(Consumer<Optional<String>> callback) {
    outcomes.add(new Waiter<>(callback, chainStart));
  }

  void awaitEvents(Consumer<Boolean> callback) {
    events.add(new Waiter<>(callback, chainStart));
  }

  void breakChain() {
    chainStart = NEXT_SAVE;
  }

  void saveBegan(long number) {
    lastBegun = number;
    isSaving = true;
    chainStart = Math.min(chainStart, number);
    Stream.concat(outcomes.stream(), events.stream())
        .forEach(waiter -> waiter.save = Math.min(waiter.save, number));
  }

  void savePublished(long number) {
    lastPublished = number;
    isSaving = false;
    problem = number > failedAt ? null : problem;
  }

  void saveFailed(String why) {
    isSaving = false;
    if (!isDurable()) {
      fail(why);
    }
  }

  void fail(String why) {
    problem = why;
    failedAt = lastBegun;
  }

  /** Says that no more saves will begin, and with {@code now} that none will end either. */
  void noMoreSaves(String why, boolean now) {
    noMoreSavesReason = noMoreSavesReason == null ? why : noMoreSavesReason;
    isSaving &= !now;
  }

  /** Runs the callbacks whose wait is over. */
  void callBack() {
    while (!outcomes.isEmpty() && (isOver(outcomes.element()) || problem != null)) {
      Waiter<Optional<String>> waiter = outcomes.remove();
      waiter.callback.accept(waiter.save <= lastPublished ? Optional.empty() : whyNotDurable());
    }
    while (!events.isEmpty() && isOver(events.element())) {
      Waiter<Boolean> waiter = events.remove();
      waiter.callback.accept(waiter.save <= lastPublished);
    }
  }

  private boolean isOver(Waiter<?> waiter) {
    return waiter.save <= lastPublished
        || (noMoreSavesReason != null && (waiter.save == NEXT_SAVE || !isSaving));
  }
}
