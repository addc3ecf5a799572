package dev.orrery.runtime.internal.save;

import dev.orrery.SimulationException;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.runtime.SaveStats;
import dev.orrery.runtime.internal.metrics.Observer;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Merges requests, so that at most one save is under way and one more is wanted. So however slow
 * the disk, one snapshot is held, and saves end in the order of their snapshots.
 *
 * <p>It has a lock and is no actor, since saves must be asked for and ended after the actors are
 * stuck or gone.
 */
final class SaveQueue {
  private final SaveOrigin origin;
  private final Executor deliveries;
  private final Consumer<String> waitGuard;
  private final Runnable wake;
  private final Observer observer;
  private volatile @Nullable SaveRequest wanted;
  private volatile @Nullable SaveRequest underWay;
  private final Set<SaveRequest> completing = ConcurrentHashMap.newKeySet();

  // Guarded by this object's lock.
  private @Nullable RuntimeException refusal;
  private @Nullable SaveInfo lastSave;
  private @Nullable SimulationException lastFailure;
  private long completed;
  private long failed;
  private long longestPauseNanos;

  record Figures(
      Optional<SaveInfo> restored,
      Supplier<List<String>> changes,
      Optional<SaveInfo> last,
      Optional<SimulationException> failure,
      long completed,
      long failed,
      Duration longestPause)
      implements SaveStats {
    static final Figures NONE =
        new Figures(
            Optional.empty(), List::of, Optional.empty(), Optional.empty(), 0, 0, Duration.ZERO);

    @Override
    public List<String> replayChanges() {
      return changes.get();
    }
  }

  SaveQueue(
      SaveOrigin origin,
      Executor deliveries,
      Consumer<String> waitGuard,
      Runnable wake,
      Observer observer) {
    this.observer = observer;
    this.origin = origin;
    this.deliveries = deliveries;
    this.waitGuard = waitGuard;
    this.wake = wake;
  }

  synchronized Figures figures() {
    return new Figures(
        origin.restored(),
        origin::changes,
        Optional.ofNullable(lastSave),
        Optional.ofNullable(lastFailure),
        completed,
        failed,
        Duration.ofNanos(longestPauseNanos));
  }

  SaveRequest newRequest() {
    return new SaveRequest(waitGuard);
  }

  /**
   * Asks for a save, and gives the one that has yet to take its snapshot. It throws once closed.
   */
  SaveRequest request(boolean isRegular) {
    SaveRequest request;
    synchronized (this) {
      if (refusal != null) {
        throw refusal;
      }
      if (wanted != null) {
        wanted.isRegular |= isRegular;
        return wanted;
      }
      request = newRequest();
      request.isRegular = isRegular;
      wanted = request;
    }
    wake.run();
    return request;
  }

  /** Asks for an autosave, and does nothing once the queue is closed. */
  void requestIfOpen(boolean isRegular) {
    try {
      request(isRegular);
    } catch (SimulationException | IllegalStateException closed) {
      // There is nothing more to save.
    }
  }

  /**
   * Marks the wanted save as under way and gives it, or null if none is wanted or one is under way.
   */
  @Nullable SaveRequest claim() {
    if (wanted == null || underWay != null) {
      return null;
    }
    synchronized (this) {
      if (refusal != null) {
        return null;
      }
      SaveRequest request = Objects.requireNonNull(wanted);
      request.begin();
      underWay = request;
      wanted = null;
      return request;
    }
  }

  Optional<SaveRequest> underWay() {
    return Optional.ofNullable(underWay);
  }

  boolean isWanted() {
    return wanted != null;
  }

  synchronized Optional<SaveRequest> pending() {
    return Optional.ofNullable(wanted != null ? wanted : underWay);
  }

  /** Takes no more requests, and gives the one that was left. It is pending until it is ended. */
  synchronized @Nullable SaveRequest close(RuntimeException reason, boolean wantsOneMore) {
    if (refusal != null) {
      return null;
    }
    refusal = reason;
    SaveRequest left = wanted == null && wantsOneMore ? newRequest() : wanted;
    if (left != null) {
      left.begin();
    }
    wanted = left;
    return left;
  }

  /** The host's futures of the saves that have ended, which may not have completed yet. */
  List<CompletableFuture<SaveInfo>> completing() {
    return completing.stream().map(request -> request.hostFuture).toList();
  }

  synchronized void notePause(long nanos) {
    observer.savePaused(nanos);
    longestPauseNanos = Math.max(longestPauseNanos, nanos);
  }

  void succeed(SaveRequest request, SaveInfo save) {
    request.report(save, observer);
    synchronized (this) {
      lastSave = save;
      lastFailure = null;
      completed++;
      remove(request);
    }
    complete(request, future -> future.complete(save));
  }

  void fail(SaveRequest request, SimulationException failure) {
    request.report(null, observer);
    synchronized (this) {
      lastFailure = failure;
      failed++;
      remove(request);
    }
    complete(request, future -> future.completeExceptionally(failure));
  }

  private void remove(SaveRequest request) {
    underWay = request.equals(underWay) ? null : underWay;
    wanted = request.equals(wanted) ? null : wanted;
  }

  private void complete(SaveRequest request, Consumer<CompletableFuture<SaveInfo>> complete) {
    completing.add(request);
    complete.accept(request.ended);
    deliveries.execute(
        () -> {
          complete.accept(request.hostFuture);
          completing.remove(request);
        });
    wake.run();
  }
}
