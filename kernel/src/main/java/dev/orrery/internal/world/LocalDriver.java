package dev.orrery.internal.world;

import dev.orrery.FailurePolicy;
import dev.orrery.Listener;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.Parameters;
import dev.orrery.SimulationException;
import dev.orrery.Snapshot;
import dev.orrery.Subscription;
import dev.orrery.WorldView;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.host.HostLink;
import dev.orrery.internal.scheduler.JobScheduler;
import dev.orrery.internal.scheduler.JobScheduler.InlineWorkerPool;
import dev.orrery.internal.shard.Shard;
import dev.orrery.internal.shard.ShardTask;
import java.time.Duration;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Drives a world on the caller's thread. */
public final class LocalDriver extends StepperClient implements LocalSimulation {
  private static final int INPUT_LIMIT = 100_000;
  private static final int EVENT_LIMIT = 1_000_000;

  private final WorldState world;
  private final HostLink host;
  private final InlineWorkerPool workerPool = new InlineWorkerPool();
  private final Queue<Runnable> deliveries = new ConcurrentLinkedQueue<>();
  private final AtomicReference<@Nullable Thread> caller = new AtomicReference<>();
  private final Set<Thread> delivering = ConcurrentHashMap.newKeySet();
  private final Queue<Delayed> delayed = new ConcurrentLinkedQueue<>();
  private volatile long tick;
  private @Nullable SimulationException failure;
  private boolean closed;

  /** A delivery that waits for the first call after some time. */
  private record Delayed(long dueNanos, Runnable work) {}

  private LocalDriver(WorldState world) {
    super(world.model());
    this.world = world;
    host =
        world.connect(
            new HostLink.Wiring(
                INPUT_LIMIT, EVENT_LIMIT, deliveries::add, () -> {}, this::checkWait, null));
    tick = world.finishedTick();
    world.openJobs(JobScheduler.Wiring.local(workerPool, null));
  }

  /** Starts a new world. {@code audited} says whether misuse of slices is caught. */
  public static LocalSimulation start(
      Model model, long seed, Parameters parameters, FailurePolicy onFailure, boolean audited) {
    return start(
        WorldState.create(
            model, seed, parameters, new WorldState.Options(onFailure, audited, Shard::new, null)));
  }

  /** Goes on from a snapshot. {@code audited} says whether misuse of slices is caught. */
  public static LocalSimulation start(Snapshot snapshot, FailurePolicy onFailure, boolean audited) {
    return start(
        WorldState.restore(snapshot, new WorldState.Options(onFailure, audited, Shard::new, null)));
  }

  /** Runs the world's start hooks. If that fails, what did start is stopped. */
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
    Failures.checkTicks(ticks);
    whileOpen("step", () -> true);
    for (long done = 0; done < ticks; done++) {
      whileOpen("step", this::playTick);
    }
  }

  @Override
  public boolean runUntil(Predicate<WorldView> condition) {
    boolean holds;
    // A listener may close the simulation.
    do {
      holds = whileOpen("runUntil", () -> world.read(condition::test) || !playTick());
    } while (!holds && !closed);
    return holds;
  }

  @Override
  protected <R extends @Nullable Object> R query(String method, HostRequest.Query<R> query) {
    return atBoundary(method, () -> query.applyTo(world));
  }

  @Override
  protected <R extends @Nullable Object> Outcome<R> mutate(
      String method, HostRequest.Mutation<R> mutation) {
    return whileOpen(method, () -> guarded(() -> mutation.applyTo(world)));
  }

  @Override
  protected <R extends @Nullable Object> CompletableFuture<Outcome<R>> queue(
      HostRequest.Input<R> input) {
    return input.queueIn(host.inputQueue, null);
  }

  @Override
  protected <T extends Record> Subscription subscribe(
      Class<T> type, Listener<T> listener, @Nullable Consumer<Runnable> executor) {
    return host.listen(type, listener, executor);
  }

  @Override
  protected void checkOutside(String method) {
    if (caller.get() == Thread.currentThread()) {
      throw Failures.fromInside(method);
    }
  }

  @Override
  protected boolean ticksByItself() {
    return false;
  }

  @Override
  protected ConsumerDriver consumerDriver() {
    return new Consumers();
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // Only a consumer that closes it can be at work.
  public void close() {
    alone(
        "close",
        () -> {
          if (!closed) {
            closeConsumers();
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

  private ShardTask firstRound() {
    if (!world.areJobsReady()) {
      world.jobs().awaited().forEach(workerPool::perform);
    }
    return world.tick();
  }

  private void play(Supplier<ShardTask> first) {
    tick =
        guarded(
            () -> {
              ShardTask task = first.get();
              while (task != null) {
                task = world.performHere(task);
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
            throw Failures.closed();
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
      throw Failures.fromInside(method);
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
      if (!delayed.isEmpty()) {
        queueWhatIsDue();
      }
      if (!deliveries.isEmpty()) {
        deliver();
      }
    }
  }

  private void queueWhatIsDue() {
    // Taken out one by one, so that two threads cannot both queue the same.
    for (int left = delayed.size(); left > 0; left--) {
      Delayed next = delayed.poll();
      if (next != null && System.nanoTime() - next.dueNanos >= 0) {
        deliveries.add(next.work);
      } else if (next != null) {
        delayed.add(next);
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
    checkOutside(method);
    if (delivering.contains(Thread.currentThread())) {
      throw Failures.fromCallback(method);
    }
  }

  /** Runs consumers among the listeners, so that they have caught up when a call returns. */
  private final class Consumers implements ConsumerDriver {
    @Override
    public void execute(Runnable work) {
      deliveries.add(work);
    }

    @Override
    public void after(Duration pause, Runnable work) {
      delayed.add(new Delayed(System.nanoTime() + pause.toNanos(), work));
    }

    @Override
    public boolean isOver() {
      return closed || failure != null;
    }

    @Override
    public void serveSoon() {
      deliveries.add(this::serve);
    }

    /** It delivers nothing itself, or each batch would go deeper into the stack. */
    private void serve() {
      if (caller.compareAndSet(null, Thread.currentThread())) {
        try {
          if (!isOver()) {
            serveHost();
          }
        } finally {
          caller.set(null);
        }
      }
    }
  }
}
