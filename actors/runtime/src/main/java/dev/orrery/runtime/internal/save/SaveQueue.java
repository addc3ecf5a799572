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
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Folds requests, so that one save is under way and one more is wanted, at most. So however slow
 * the disk, one snapshot is held, and saves end in the order of their snapshots.
 */
final class SaveQueue {
  private final Executor deliveries;
  private final Consumer<String> waitGuard;
  private final Runnable wake;
  private final Observer observer;
  private volatile @Nullable SaveRequest wanted;
  private volatile @Nullable SaveRequest underWay;
  private volatile Figures figures;
  private @Nullable RuntimeException refusal;
  private final Set<SaveRequest> untold = ConcurrentHashMap.newKeySet();

  record Figures(
      Optional<SaveInfo> restored,
      Supplier<List<String>> changes,
      Optional<SaveInfo> last,
      Optional<SimulationException> failure,
      long completed,
      long failed,
      Duration longestPause)
      implements SaveStats {
    static final Figures NONE = before(Optional.empty(), List::of);

    static Figures before(Optional<SaveInfo> restored, Supplier<List<String>> changes) {
      return new Figures(
          restored, changes, Optional.empty(), Optional.empty(), 0, 0, Duration.ZERO);
    }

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
    figures = Figures.before(origin.restored(), origin::changes);
    this.deliveries = deliveries;
    this.waitGuard = waitGuard;
    this.wake = wake;
  }

  Figures figures() {
    return figures;
  }

  SaveRequest newRequest() {
    return new SaveRequest(waitGuard);
  }

  /** The save that has yet to take its snapshot. It throws once none will. */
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

  /** The same for an autosave, of which nobody is to be told. */
  void requestIfOpen(boolean isRegular) {
    try {
      request(isRegular);
    } catch (SimulationException | IllegalStateException closed) {
      // There is nothing more to save.
    }
  }

  /** The wanted save, which is now under way, unless another is. */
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

  /** The futures of the host that saves have ended, and that may not have completed yet. */
  List<CompletableFuture<SaveInfo>> untold() {
    return untold.stream().map(request -> request.told).toList();
  }

  synchronized void notePause(long nanos) {
    observer.savePaused(nanos);
    Figures last = figures;
    if (nanos > last.longestPause.toNanos()) {
      figures =
          new Figures(
              last.restored,
              last.changes,
              last.last,
              last.failure,
              last.completed,
              last.failed,
              Duration.ofNanos(nanos));
    }
  }

  void succeed(SaveRequest request, SaveInfo save) {
    request.report(save, observer);
    end(
        request,
        last ->
            new Figures(
                last.restored,
                last.changes,
                Optional.of(save),
                Optional.empty(),
                last.completed + 1,
                last.failed,
                last.longestPause),
        future -> future.complete(save));
  }

  void fail(SaveRequest request, SimulationException failure) {
    request.report(null, observer);
    end(
        request,
        last ->
            new Figures(
                last.restored,
                last.changes,
                last.last,
                Optional.of(failure),
                last.completed,
                last.failed + 1,
                last.longestPause),
        future -> future.completeExceptionally(failure));
  }

  private void end(
      SaveRequest request,
      UnaryOperator<Figures> count,
      Consumer<CompletableFuture<SaveInfo>> complete) {
    synchronized (this) {
      figures = count.apply(figures);
      underWay = request.equals(underWay) ? null : underWay;
      wanted = request.equals(wanted) ? null : wanted;
    }
    untold.add(request);
    complete.accept(request.ended);
    deliveries.execute(
        () -> {
          complete.accept(request.told);
          untold.remove(request);
        });
    wake.run();
  }
}
