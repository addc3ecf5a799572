package dev.orrery.internal.world;

import dev.orrery.Command;
import dev.orrery.EntityId;
import dev.orrery.Listener;
import dev.orrery.LocalSimulation;
import dev.orrery.LocalWorld;
import dev.orrery.Outcome;
import dev.orrery.SimulationException;
import dev.orrery.Snapshot;
import dev.orrery.Subscription;
import dev.orrery.WorldView;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.host.HostLink;
import dev.orrery.internal.scheduler.InlineWorkerPool;
import dev.orrery.internal.scheduler.JobScheduler;
import dev.orrery.internal.tick.Failures;
import dev.orrery.internal.tick.Round;
import dev.orrery.internal.tick.UsageErrors;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Performs every task of every round on the caller's thread, in the order of the ordinals. */
public final class LocalDriver implements LocalSimulation {
  private static final int INPUT_LIMIT = 100_000;
  private static final int EVENT_LIMIT = 1_000_000;

  private final WorldState world;
  private final HostLink host;
  private final InlineWorkerPool workerPool = new InlineWorkerPool();
  private final Queue<Runnable> deliveries = new ConcurrentLinkedQueue<>();
  private final AtomicReference<@Nullable Thread> caller = new AtomicReference<>();
  private final Set<Thread> delivering = ConcurrentHashMap.newKeySet();
  private volatile long tick;
  private @Nullable SimulationException failure;
  private boolean closed;

  private LocalDriver(WorldState world) {
    this.world = world;
    host =
        world.connect(
            new HostLink.Wiring(
                INPUT_LIMIT, EVENT_LIMIT, deliveries::add, () -> {}, this::checkWait, null));
    tick = world.finishedTick();
    world.jobs().open(JobScheduler.Wiring.local(workerPool));
  }

  /** Runs the world's first round. If that fails, what did start is stopped. */
  public static LocalSimulation start(WorldState world) {
    LocalDriver driver = new LocalDriver(world);
    try {
      driver.play(world::start);
    } catch (SimulationException failure) {
      Failures.closeAfter(failure, driver);
      throw failure;
    }
    return driver;
  }

  @Override
  public long tick() {
    return tick;
  }

  @Override
  public void step(long ticks) {
    UsageErrors.checkTicks(ticks);
    whileOpen("step", () -> true);
    for (long done = 0; done < ticks; done++) {
      whileOpen("step", this::playTick);
    }
  }

  @Override
  public boolean runUntil(Predicate<WorldView> condition) {
    boolean holds = whileOpen("runUntil", () -> world.read(condition::test) || !playTick());
    // A listener may close the simulation.
    while (!holds && !closed) {
      holds = whileOpen("runUntil", () -> world.read(condition::test) || !playTick());
    }
    return holds;
  }

  @Override
  public Snapshot snapshot() {
    return atBoundary("snapshot", world::snapshot);
  }

  @Override
  public <R extends @Nullable Object> R read(Function<WorldView, R> reader) {
    return atBoundary("read", () -> world.read(reader));
  }

  @Override
  public <R extends @Nullable Object> R execute(Command<R> command) {
    world.require(command);
    return whileOpen("execute", () -> guarded(() -> world.execute(command))).result();
  }

  @Override
  public <R extends @Nullable Object> R executeLocal(Function<LocalWorld, R> command) {
    return whileOpen("executeLocal", () -> guarded(() -> world.executeLocal(command))).result();
  }

  @Override
  public <R extends @Nullable Object> CompletableFuture<Outcome<R>> submit(Command<R> command) {
    return host.inputQueue.submit(command);
  }

  @Override
  public CompletableFuture<Outcome<Void>> send(String dimension, Record message) {
    return host.inputQueue.send(dimension, message);
  }

  @Override
  public CompletableFuture<Outcome<Void>> send(EntityId entity, Record message) {
    return host.inputQueue.send(entity, message);
  }

  @Override
  public <T extends Record> Subscription listen(Class<T> type, Listener<T> listener) {
    return host.eventDispatcher.listen(type, listener, null);
  }

  @Override
  public void close() {
    alone(
        "close",
        () -> {
          if (!closed) {
            closed = true;
            try {
              serveHost();
            } finally {
              stop();
            }
          }
          return true;
        });
  }

  private void stop() {
    try {
      play(world::stop);
    } finally {
      world.end();
    }
  }

  private boolean playTick() {
    play(this::firstRound);
    serveHost();
    return true;
  }

  private Round firstRound() {
    if (!world.jobs().areReady()) {
      world.jobs().awaited().forEach(workerPool::perform);
    }
    return world.tick();
  }

  private void play(Supplier<Round> first) {
    tick =
        guarded(
            () -> {
              for (Round round = first.get(); round != null; round = world.advance(round)) {
                world.performHere(round);
              }
              return world.finishedTick();
            });
  }

  private void serveHost() {
    guarded(
        () -> {
          world.serveHost();
          return true;
        });
  }

  /** Whatever this work throws stops the simulation. Otherwise its events are released. */
  private <T> T guarded(Supplier<T> work) {
    try {
      T result = work.get();
      world.release();
      return result;
    } catch (Throwable thrown) {
      SimulationException stop = Failures.asStop(thrown);
      failure = failure == null ? stop : failure;
      world.fail(stop);
      throw stop;
    }
  }

  private <T> T whileOpen(String method, Supplier<T> work) {
    return atBoundary(
        method,
        () -> {
          if (closed) {
            throw UsageErrors.closed();
          }
          return work.get();
        });
  }

  private <T extends @Nullable Object> T atBoundary(String method, Supplier<T> work) {
    return alone(
        method,
        () -> {
          if (failure != null) {
            throw failure;
          }
          serveHost();
          return work.get();
        });
  }

  /** Listeners and callbacks run afterwards, so that they may call the simulation. */
  private <T extends @Nullable Object> T alone(String method, Supplier<T> work) {
    Thread inside = caller.compareAndExchange(null, Thread.currentThread());
    if (inside == Thread.currentThread()) {
      throw UsageErrors.fromInside(method);
    }
    if (inside != null) {
      throw new IllegalStateException(
          "%s called %s() while thread %s is using this simulation, which is for one thread at a time"
              .formatted(Lease.describeCaller(), method, Names.quote(inside.getName())));
    }
    try {
      return work.get();
    } finally {
      caller.set(null);
      if (!deliveries.isEmpty()) {
        deliver();
      }
    }
  }

  private void deliver() {
    boolean outermost = delivering.add(Thread.currentThread());
    try {
      for (Runnable next = deliveries.poll(); next != null; next = deliveries.poll()) {
        next.run();
      }
    } finally {
      if (outermost) {
        delivering.remove(Thread.currentThread());
      }
    }
  }

  /** Refuses a wait for a future on the thread that would have to complete it. */
  private void checkWait(String method) {
    if (caller.get() == Thread.currentThread()) {
      throw UsageErrors.fromInside(method);
    }
    if (delivering.contains(Thread.currentThread())) {
      throw UsageErrors.fromCallback(method);
    }
  }
}
