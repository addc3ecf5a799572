package dev.orrery.runtime.internal.save;

import dev.orrery.SimulationException;
import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.host.Journal;
import dev.orrery.internal.world.WorldState;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.persistence.internal.journal.JournalWriter;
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
 *   <li>The save thread is our own, since a disk may block for ever.
 * </ul>
 */
final class StoreSaver extends Saver {
  private static final Logger LOG = LoggerFactory.getLogger(StoreSaver.class);
  private static final Duration JOURNAL_RETRY = Duration.ofSeconds(5);

  private final WorldState world;
  private final Settings allSettings;
  private final SaveSettings settings;
  private final SaveWriter writer;
  private final @Nullable JournalWriter journal;
  private final SaveOrigin origin;
  private final OpenedWorld.Site site;
  private final SaveSequence sequence;
  private final ExecutorService saveThread;
  private final List<Future<?>> timers = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Optional<SimulationException>> finished =
      new CompletableFuture<>();

  private volatile SaveQueue queue;
  private volatile @Nullable MeteredRef<SaveActor.Command> actor;
  private volatile @Nullable CompletableFuture<Long> lastCommit;
  private volatile long changes;
  private volatile boolean hasFailedHook;

  // Guarded by this object's lock, since a closing thread may finish while the clock is stuck.
  private @Nullable SaveJob latest;
  private @Nullable Supplier<SaveSequence.Frozen> finalSnapshot;
  private boolean finishing;

  StoreSaver(
      WorldState world,
      Settings allSettings,
      SaveWriter writer,
      SaveOrigin origin,
      Recordings recordings,
      OpenedWorld.Site site) {
    super(recordings);
    saveThread = site.threads().fixed(Threads.Use.SAVES, 1, Daemons.named("orrery-save"));
    this.world = world;
    this.allSettings = allSettings;
    this.writer = writer;
    this.origin = origin;
    this.site = site;
    settings = allSettings.saves();
    queue = new SaveQueue(origin, Runnable::run, method -> {}, () -> {}, new Observer() {});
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
                    isRegular -> queue.requestIfOpen(isRegular)),
                site.threads().timer(Threads.Use.JOURNAL));
    sequence = new SaveSequence(writer, journal, origin, settings);
  }

  @Override
  public Journal.ReplayBacklog backlog() {
    return origin.events;
  }

  @Override
  public @Nullable Journal journal() {
    return journal;
  }

  @Override
  public void awaitFirstSave() {
    if (journal != null) {
      Waiting.forReply(request().ended.copy(), "start");
      Optional<String> problem = journal.problem();
      if (problem.isPresent()) {
        throw new SaveException(problem.get(), null);
      }
    }
  }

  @Override
  public void open(Wiring wiring) {
    super.open(wiring);
    queue =
        new SaveQueue(
            origin,
            wiring.deliveries(),
            wiring.waitGuard(),
            wiring.wake(),
            wiring.metrics().observers);
    saveThread.execute(SnapshotWarmUp::runOnce);
    // Not on the tick threads, which may all be stuck.
    actor =
        SaveActor.spawn(
            wiring.system(),
            this::onSaveThread,
            wiring.onStaged(),
            wiring.metrics().addActor("save", "save", null));
    settings
        .every()
        .ifPresent(period -> saveWhen(wiring.timer(), period, true, this::wantsAutosave));
    if (journal != null) {
      saveWhen(
          wiring.timer(),
          JOURNAL_RETRY,
          false,
          () -> sequence.lastNumber() != 0 && !journal.isDurable() && queue.pending().isEmpty());
    }
  }

  @Override
  public void tickEnded() {
    if (settings.everyTicks() > 0 && world.finishedTick() % settings.everyTicks() == 0) {
      queue.requestIfOpen(true);
    }
  }

  @Override
  public void around(Runnable hostCommands) {
    SaveRequest request = queue.claim();
    try {
      hostCommands.run();
    } catch (RuntimeException | Error fatal) {
      Optional.ofNullable(request).ifPresent(claimed -> fail(claimed, Failures.asStop(fatal)));
      throw fatal;
    }
    changes = world.changes();
    if (request != null) {
      begin(request);
    }
  }

  @Override
  public void commit(SaveJob staged) {
    long startNanos = System.nanoTime();
    CompletableFuture<Long> ended = new CompletableFuture<>();
    lastCommit = ended;
    staged.commit();
    tell(new SaveActor.Committed(staged));
    ended.complete(System.nanoTime());
    queue.notePause(System.nanoTime() - startNanos);
  }

  @Override
  public Optional<CompletableFuture<Long>> lastCommit() {
    return Optional.ofNullable(lastCommit);
  }

  @Override
  public boolean holdsTheWorld() {
    return settings.synchronous() && queue.underWay().isPresent();
  }

  @Override
  public void offerFinal() {
    if (settings.onClose() || queue.isWanted() || (journal != null && journal.isSuspended())) {
      long startNanos = System.nanoTime();
      Supplier<SaveSequence.Frozen> taken = snapshot();
      queue.notePause(System.nanoTime() - startNanos);
      synchronized (this) {
        finalSnapshot = taken;
      }
    }
  }

  @Override
  public void refuse(SimulationException failure) {
    hasFailedHook = FinalSave.canFollow(failure);
    if (journal != null) {
      journal.noMoreSaves("the simulation has failed");
    }
    SaveRequest left = queue.close(failure, false);
    if (left != null) {
      queue.fail(left, failure);
    }
  }

  @Override
  public SaveRequest request() {
    return queue.request(true);
  }

  @Override
  public Optional<SaveRequest> pending() {
    return queue.pending();
  }

  @Override
  public List<CompletableFuture<SaveInfo>> completing() {
    return queue.completing();
  }

  @Override
  public SaveStats stats() {
    return queue.figures();
  }

  @Override
  public synchronized CompletableFuture<Optional<SimulationException>> finish() {
    if (!finishing) {
      finishing = true;
      timers.forEach(each -> each.cancel(false));
      SaveJob pending = queue.underWay().isPresent() ? latest : null;
      Supplier<SaveSequence.Frozen> snapshot = finalSnapshot;
      finalSnapshot = null;
      SaveRequest request = queue.close(Failures.closed(), snapshot != null);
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
      FinalSave finalSave = new FinalSave(writer, origin, sequence, queue, recordings);
      if (pending != null && pending.stage()) {
        pending.publish();
      }
      queue.underWay().ifPresent(stuck -> queue.fail(stuck, SaveRequest.neverStarted()));
      if (request != null) {
        failure = finalSave.save(request, snapshot, true);
      } else if (pending != null) {
        failure = queue.figures().failure().orElse(null);
      }
      if (hasFailedHook && settings.onClose() && journal != null) {
        finalSave.saveLastWholeTick(world, journal, allSettings);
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

  private void begin(SaveRequest request) {
    long startNanos = System.nanoTime();
    try {
      start(request, snapshot().get());
    } catch (SaveException failure) {
      fail(request, failure);
    }
    queue.notePause(System.nanoTime() - startNanos);
  }

  private synchronized void start(SaveRequest request, SaveSequence.Frozen frozen) {
    if (finishing) {
      throw SaveRequest.neverStarted();
    }
    SaveSequence.Begun save = sequence.begin(frozen, request.isRegular);
    latest =
        new SaveJob(
            capture -> {
              recordings.sync();
              return sequence.stage(save, capture);
            },
            frozen.capture(),
            info -> {
              sequence.published(save);
              queue.succeed(request, info);
            },
            failure -> fail(request, failure));
    tell(new SaveActor.Save(latest));
  }

  /** Takes a snapshot now. If a host's capture hook throws, the supplier throws that failure. */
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

  private void fail(SaveRequest request, SimulationException failure) {
    LOG.error("{}", failure.getMessage());
    LOG.debug("the cause of the failed save", failure);
    sequence.failed(failure);
    queue.fail(request, failure);
  }

  private boolean wantsAutosave() {
    return queue.underWay().filter(request -> request.isRegular).isEmpty()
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
            queue.requestIfOpen(isRegular);
          }
        };
    timers.add(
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
}
