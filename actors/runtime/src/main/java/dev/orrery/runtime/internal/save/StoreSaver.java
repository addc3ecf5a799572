package dev.orrery.runtime.internal.save;

import dev.orrery.SimulationException;
import dev.orrery.internal.host.Journal;
import dev.orrery.internal.host.JournalEntry;
import dev.orrery.internal.host.ReplayBacklog;
import dev.orrery.internal.tick.Failures;
import dev.orrery.internal.tick.UsageErrors;
import dev.orrery.internal.world.WorldState;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.persistence.internal.journal.JournalWriter;
import dev.orrery.persistence.internal.save.SaveCapture;
import dev.orrery.persistence.internal.save.SaveWriter;
import dev.orrery.runtime.SaveSettings;
import dev.orrery.runtime.SaveStats;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.internal.metrics.MeteredRef;
import dev.orrery.runtime.internal.metrics.Observer;
import dev.orrery.runtime.internal.recording.Recordings;
import dev.orrery.runtime.internal.thread.Daemons;
import dev.orrery.runtime.internal.thread.Threads;
import dev.orrery.runtime.internal.thread.Waiting;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The saves of a simulation that has a store.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>Snapshots and commits are the clock's, at a boundary. All else is on the save thread.
 *   <li>Finishing needs no actor, so neither a stuck hook nor a dying actor system cuts it short.
 * </ul>
 */
@SuppressWarnings("NullAway.Init") // Opening it, and making the clock, fill in the rest.
final class StoreSaver extends Saver {
  private static final Logger LOG = LoggerFactory.getLogger(StoreSaver.class);
  private static final Duration JOURNAL_RETRY = Duration.ofSeconds(5);

  /** How long the final save waits for listeners to finish with replayed events. */
  private static final Duration BACKLOG_GRACE = Duration.ofSeconds(2);

  private final WorldState world;
  private final Settings all;
  private final SaveSettings settings;
  private final SaveWriter writer;
  private final @Nullable JournalWriter journal;
  private final SaveOrigin origin;
  private final OpenedWorld.Site site;
  private final SaveSequence sequence;
  private final ExecutorService saveThread;
  private final List<Future<?>> alarms = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Optional<SimulationException>> finished =
      new CompletableFuture<>();

  private volatile SaveQueue desk;
  private volatile @Nullable MeteredRef<SaveActor.Command> actor;
  private MeteredRef<SaveActor.Staged> owner;
  private volatile @Nullable CompletableFuture<Long> lastCommit;
  private volatile long changes;
  private volatile boolean hasFailedHook;

  // Guarded by this object, since a closing thread may give up on the clock.
  private @Nullable SaveJob latest;
  private @Nullable Supplier<SaveSequence.Frozen> last;
  private boolean finishing;

  StoreSaver(
      WorldState world,
      Settings all,
      SaveWriter writer,
      SaveOrigin origin,
      Recordings recordings,
      OpenedWorld.Site site) {
    super(recordings);
    saveThread = site.threads().fixed(Threads.Use.SAVES, 1, Daemons.named("orrery-save"));
    this.world = world;
    this.all = all;
    this.writer = writer;
    this.origin = origin;
    this.site = site;
    settings = all.saves();
    desk = new SaveQueue(origin, Runnable::run, method -> {}, () -> {}, new Observer() {});
    journal =
        settings.journal() == SaveSettings.Journal.OFF
            ? null
            : new JournalWriter(
                writer.store,
                new JournalWriter.Options(
                    origin.run,
                    settings.restore().orElse(0),
                    settings.journalCheckLimit(),
                    settings.journal() == SaveSettings.Journal.ON,
                    settings.journalLimit().orElse(Long.MAX_VALUE),
                    isRegular -> desk.requestIfOpen(isRegular)),
                site.threads().timer(Threads.Use.JOURNAL));
    sequence = new SaveSequence(writer, journal, origin, settings);
  }

  @Override
  public ReplayBacklog backlog() {
    return origin.events;
  }

  @Override
  public @Nullable Journal journal() {
    return journal;
  }

  @Override
  public Optional<String> journalProblem() {
    return journal == null ? Optional.empty() : journal.problem();
  }

  @Override
  public void open(Wiring wiring) {
    desk =
        new SaveQueue(
            origin,
            wiring.deliveries(),
            wiring.waitGuard(),
            wiring.wake(),
            wiring.watch().observers);
    saveThread.execute(SnapshotWarmUp::runOnce);
    // Not on the tick threads, which may all be stuck.
    actor =
        SaveActor.spawn(
            wiring.system(), this::onSaveThread, wiring.watch().addActor("save", "save"));
    settings
        .every()
        .ifPresent(period -> saveWhen(wiring.timer(), period, true, this::wantsAutosave));
    if (journal != null) {
      saveWhen(
          wiring.timer(),
          JOURNAL_RETRY,
          false,
          () -> sequence.lastNumber() != 0 && !journal.isWhole() && desk.pending().isEmpty());
    }
  }

  @Override
  public void ownedBy(Supplier<MeteredRef<SaveActor.Staged>> clock) {
    owner = clock.get();
  }

  @Override
  public void tickEnded() {
    if (settings.everyTicks() > 0 && world.finishedTick() % settings.everyTicks() == 0) {
      desk.requestIfOpen(true);
    }
  }

  @Override
  public void around(Runnable hostCommands) {
    SaveRequest request = desk.claim();
    try {
      hostCommands.run();
    } catch (RuntimeException | Error fatal) {
      Optional.ofNullable(request).ifPresent(unlucky -> fail(unlucky, Failures.asStop(fatal)));
      throw fatal;
    }
    changes = world.changes();
    if (request != null) {
      begin(request);
    }
  }

  @Override
  public void commit(SaveActor.Staged staged) {
    long startNanos = System.nanoTime();
    CompletableFuture<Long> ended = new CompletableFuture<>();
    lastCommit = ended;
    staged.job.commit();
    tell(new SaveActor.Committed());
    ended.complete(System.nanoTime());
    desk.notePause(System.nanoTime() - startNanos);
  }

  @Override
  public Optional<CompletableFuture<Long>> lastCommit() {
    return Optional.ofNullable(lastCommit);
  }

  @Override
  public boolean holdsTheWorld() {
    return settings.synchronous() && desk.underWay().isPresent();
  }

  @Override
  public void offerFinal() {
    if (settings.onClose() || desk.isWanted() || (journal != null && journal.isSuspended())) {
      long startNanos = System.nanoTime();
      Supplier<SaveSequence.Frozen> taken = snapshot();
      desk.notePause(System.nanoTime() - startNanos);
      synchronized (this) {
        last = taken;
      }
    }
  }

  @Override
  public void refuse(SimulationException failure) {
    hasFailedHook = FailureSave.isWorthTrying(failure);
    if (journal != null) {
      journal.noMoreSaves("the simulation has failed");
    }
    SaveRequest left = desk.close(failure, false);
    if (left != null) {
      desk.fail(left, failure);
    }
  }

  @Override
  public SaveRequest request() {
    return desk.request(true);
  }

  @Override
  public Optional<SaveRequest> pending() {
    return desk.pending();
  }

  @Override
  public List<CompletableFuture<SaveInfo>> untold() {
    return desk.untold();
  }

  @Override
  public SaveStats stats() {
    return desk.figures();
  }

  @Override
  public synchronized CompletableFuture<Optional<SimulationException>> finish() {
    if (!finishing) {
      finishing = true;
      alarms.forEach(alarm -> alarm.cancel(false));
      SaveJob pending = desk.underWay().isPresent() ? latest : null;
      Supplier<SaveSequence.Frozen> snapshot = last;
      last = null;
      SaveRequest request = desk.close(UsageErrors.closed(), snapshot != null);
      if (journal != null) {
        journal.cutOff();
      }
      saveThread.execute(() -> finish(pending, request, snapshot));
      saveThread.shutdown();
    }
    return finished;
  }

  private void finish(
      @Nullable SaveJob pending,
      @Nullable SaveRequest request,
      @Nullable Supplier<SaveSequence.Frozen> snapshot) {
    SimulationException failure = null;
    try {
      tell(new SaveActor.Stop());
      if (pending != null && pending.stage()) {
        pending.publish();
      }
      desk.underWay().ifPresent(stuck -> desk.fail(stuck, neverStarted()));
      if (request != null) {
        failure = saveLast(request, snapshot, true);
      } else if (pending != null) {
        failure = desk.figures().failure().orElse(null);
      }
      if (hasFailedHook && settings.onClose() && journal != null) {
        saveAfterFailure(journal);
      }
    } finally {
      if (journal != null) {
        Waiting.join(journal.close());
      }
      origin.close();
      writer.close();
      Optional<SimulationException> unrecorded = recordings.close().join();
      finished.complete(Optional.ofNullable(failure).or(() -> unrecorded));
    }
  }

  private void saveAfterFailure(JournalWriter written) {
    Waiting.join(written.flush());
    long count = world.changes();
    if (sequence.lastNumber() == 0 || sequence.hasSaved(count)) {
      return;
    }
    if (!written.isWhole()) {
      LOG.warn(
          "the journal ends before the failure, as it does after a lambda, so the last save is of"
              + " an earlier tick; nobody was told of the rest");
      written.giveUpTheRest();
    }
    // The host's states stay as the last save has them, so it must hear again what came since.
    ReplayBacklog events =
        world.model().saves().hostStates().isEmpty()
            ? ReplayBacklog.NONE
            : origin.events.next(writer.peekNumber());
    FailureSave.replay(writer, sequence.lastNumber(), world.model(), all, events)
        .map(
            whole ->
                new SaveSequence.Frozen(
                    SaveCapture.whole(whole), count, JournalEntry.Began.afterFailure(origin.run)))
        .map(frozen -> saveLast(desk.newRequest(), () -> frozen, false))
        .ifPresent(failure -> LOG.warn("{}", failure.getMessage()));
  }

  private @Nullable SaveException saveLast(
      SaveRequest request, @Nullable Supplier<SaveSequence.Frozen> snapshot, boolean isRegular) {
    try {
      if (snapshot == null) {
        throw neverStarted();
      }
      recordings.sync();
      Waiting.until(System.nanoTime() + BACKLOG_GRACE.toNanos(), origin.events.whenHeard());
      SaveSequence.Frozen frozen = snapshot.get();
      SaveSequence.Begun save = sequence.begin(frozen, isRegular);
      succeed(request, save, save.stage(frozen.capture()).publish());
      return null;
    } catch (SaveException failure) {
      sequence.failed(failure);
      desk.fail(request, failure);
      return failure;
    }
  }

  private void begin(SaveRequest request) {
    long startNanos = System.nanoTime();
    try {
      start(request, snapshot().get());
    } catch (SaveException failure) {
      fail(request, failure);
    }
    desk.notePause(System.nanoTime() - startNanos);
  }

  private synchronized void start(SaveRequest request, SaveSequence.Frozen frozen) {
    if (finishing) {
      throw neverStarted();
    }
    SaveSequence.Begun save = sequence.begin(frozen, request.isRegular);
    latest =
        new SaveJob(
            save::stage,
            frozen.capture(),
            recordings,
            info -> succeed(request, save, info),
            failure -> fail(request, failure));
    tell(new SaveActor.Save(latest, owner));
  }

  /** Takes a snapshot now. If a host's capture hook throws, asking for the result does. */
  private Supplier<SaveSequence.Frozen> snapshot() {
    try {
      SaveSequence.Frozen frozen =
          new SaveSequence.Frozen(
              site.capture(world), world.changes(), journal == null ? null : world.beginning());
      return () -> frozen;
    } catch (Throwable thrown) {
      SaveException failure =
          new SaveException(
              "the save of tick %s could not capture the world: %s"
                  .formatted(world.finishedTick(), thrown),
              thrown);
      return () -> {
        throw failure;
      };
    }
  }

  private void succeed(SaveRequest request, SaveSequence.Begun save, SaveInfo info) {
    save.published();
    desk.succeed(request, info);
  }

  private void fail(SaveRequest request, SimulationException failure) {
    LOG.error("{}", failure.getMessage());
    LOG.debug("the cause of the failed save", failure);
    sequence.failed(failure);
    desk.fail(request, failure);
  }

  private boolean wantsAutosave() {
    return desk.underWay().filter(request -> request.isRegular).isEmpty()
        && !sequence.hasKept(changes);
  }

  private void saveWhen(
      ScheduledExecutorService timer,
      Duration period,
      boolean isRegular,
      BooleanSupplier condition) {
    Runnable check =
        () -> {
          if (condition.getAsBoolean()) {
            desk.requestIfOpen(isRegular);
          }
        };
    alarms.add(
        timer.scheduleWithFixedDelay(
            check, period.toNanos(), period.toNanos(), TimeUnit.NANOSECONDS));
  }

  private void onSaveThread(Runnable step) {
    try {
      saveThread.execute(step);
    } catch (RejectedExecutionException e) {
      // Finishing takes the pending save through the steps that are left.
    }
  }

  private void tell(SaveActor.Command command) {
    MeteredRef<SaveActor.Command> known = actor;
    if (known != null) {
      known.tell(command);
    }
  }

  private static SaveException neverStarted() {
    return new SaveException("the simulation ended before the save could take its snapshot", null);
  }
}
