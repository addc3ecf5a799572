package dev.orrery.runtime.internal.host;

import com.typesafe.config.ConfigFactory;
import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.shard.Shard;
import dev.orrery.internal.world.WorldState;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.SimulationRuntime;
import dev.orrery.runtime.internal.clock.LocalBackend;
import dev.orrery.runtime.internal.clock.ShardBackend;
import dev.orrery.runtime.internal.clock.TickClock;
import dev.orrery.runtime.internal.metrics.SimulationMetrics;
import dev.orrery.runtime.internal.save.OpenedWorld;
import dev.orrery.runtime.internal.thread.Daemons;
import dev.orrery.runtime.internal.thread.Threads;
import dev.orrery.runtime.internal.thread.Waiting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.pekko.Done;
import org.apache.pekko.actor.Cancellable;
import org.apache.pekko.actor.ClassicActorSystemProvider;
import org.apache.pekko.actor.CoordinatedShutdown;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.javadsl.Adapter;

/**
 * Starts simulations in one actor system, and closes them before it ends. Hosts call it from any
 * thread, so its lock decides between a start and the close.
 */
public final class ActorRuntime implements SimulationRuntime {

  private final boolean ownsSystem;
  private final Settings settings;
  private final OpenedWorld.Site site;
  private final RuntimeThreads shared;
  private final Watchdog.Group watchdogs;
  private final ActorRef<Guardian.Command> guardian;
  private final CompletableFuture<Boolean> guardianStopped = new CompletableFuture<>();
  private final Set<CompletableFuture<?>> spawns = ConcurrentHashMap.newKeySet();
  private final Map<SimulationHandle, SimulationClient> open = new LinkedHashMap<>();

  private final List<Consumer<Throwable>> crashHandlers = new CopyOnWriteArrayList<>();
  private volatile Runnable leaveShutdown = () -> {};
  private boolean closed;

  public final RunPool runs;

  private ActorRuntime(
      ActorSystem<?> system, boolean ownsSystem, Settings settings, Threads threads) {
    site = OpenedWorld.Site.on(threads);

    this.ownsSystem = ownsSystem;
    this.settings = settings;
    shared = new RuntimeThreads(system, settings, threads, this::failAll);
    watchdogs = new Watchdog.Group(shared.timer);
    runs = new RunPool(settings, shared.deliveries::execute);
    guardian =
        system.systemActorOf(
            Guardian.create(this::onGuardianStopped),
            "orrery-" + UUID.randomUUID(),
            DispatcherSelector.fromConfig(shared.pool.dispatcherId()));
  }

  /** A runtime with an actor system of its own. */
  public static ActorRuntime create(Settings settings) {
    Objects.requireNonNull(settings, "settings");
    Waiting.checkNotInterrupted("start");

    return new ActorRuntime(OwnSystem.start(ConfigFactory.empty()), true, settings, Threads.REAL);
  }

  /** A runtime in a host's actor system. */
  public static ActorRuntime join(ClassicActorSystemProvider host, Settings settings) {
    return join(host, settings, Threads.REAL);
  }

  /** A runtime in a host's actor system, whose executors come from a given source. */
  public static ActorRuntime join(
      ClassicActorSystemProvider host, Settings settings, Threads threads) {
    return new ActorRuntime(
        Adapter.toTyped(host.classicSystem()),
        false,
        Objects.requireNonNull(settings, "settings"),
        threads);
  }

  /**
   * Has it close as the host's system shuts down, while its actors can still run the stop hooks.
   */
  public ActorRuntime closingBefore(ClassicActorSystemProvider host) {
    Cancellable task =
        CoordinatedShutdown.get(host)
            .addCancellableTask(
                CoordinatedShutdown.PhaseBeforeActorSystemTerminate(),
                "orrery",
                () ->
                    CompletableFuture.runAsync(
                            this::close,
                            work -> Daemons.named("orrery-shutdown").newThread(work).start())
                        .thenApply(closed -> Done.done()));
    leaveShutdown = task::cancel;
    return this;
  }

  /** Starts a simulation in a runtime that ends with it. */
  public static Simulation startAlone(OpenedWorld opened, Settings settings) {
    return orLetGo(
        opened,
        settings,
        () -> {
          ActorRuntime runtime = create(settings);
          try {
            return runtime.launch(
                opened, settings, LocalBackend.FACTORY, Plugin.ALL, runtime::shutDown);
          } catch (RuntimeException | Error e) {
            runtime.shutDown(System.nanoTime());
            throw e;
          }
        });
  }

  /** A simulation that never starts must still unlock its store, and close its extensions. */
  private static Simulation orLetGo(
      OpenedWorld opened, Settings settings, Supplier<Simulation> start) {
    try {
      return start.get();
    } catch (RuntimeException | Error e) {
      opened.world().jobs().close();
      Waiting.until(
          System.nanoTime() + settings.saves().closeTimeout().toNanos(), opened.saver().finish());
      throw e;
    }
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public Simulation start(Model model, Settings own) {
    ClusterProvider.refuseFor(own);
    return launchBeside(OpenedWorld.of(model, own, site), own, LocalBackend.FACTORY, Plugin.ALL);
  }

  @Override
  public Simulation start(Snapshot snapshot, Settings own) {
    ClusterProvider.refuseFor(own);
    return launchBeside(OpenedWorld.of(snapshot, own, site), own, LocalBackend.FACTORY, Plugin.ALL);
  }

  private Simulation launchBeside(
      OpenedWorld opened, Settings own, ShardBackend.Factory backend, List<Plugin> plugins) {
    return orLetGo(opened, own, () -> launch(opened, own, backend, plugins, deadlineNanos -> {}));
  }

  /**
   * Starts a world whose shards another module holds. Its plugin opens before those of the class
   * path.
   */
  public Simulation start(
      OpenedWorld opened, Settings own, ShardBackend.Factory backend, Plugin first) {
    List<Plugin> plugins = Stream.concat(Stream.of(first), Plugin.ALL.stream()).toList();
    return launchBeside(opened, own, backend, plugins);
  }

  /** Gives a shard that has no clock here the threads for its parallel loops and its jobs. */
  public LocalBackend attach(Shard shard, boolean journaled, Runnable wake) {
    SimulationMetrics metrics = new SimulationMetrics();
    return new LocalBackend(
        shard, shared.attach(shard.world, settings, journaled, metrics, wake), metrics);
  }

  /** The runtime's one thread for work that is to be done later. */
  public ScheduledExecutorService timer() {
    return shared.timer;
  }

  /**
   * Has a handler told of each Error that strikes a thread outside any hook, and may have lost a
   * message.
   */
  public void onCrash(Consumer<Throwable> handler) {
    crashHandlers.add(handler);
  }

  /** Starts a world that has no files, and that no inspector watches. */
  public Simulation startUnseen(WorldState world, Settings own) {
    ClusterProvider.refuseFor(own);
    return launchBeside(OpenedWorld.unwritten(world), own, LocalBackend.FACTORY, List.of());
  }

  /** Throws if this thread is one of the runtime's, and so must not wait for a simulation. */
  public void checkOutside(String method) {
    shared.pool.checkOutside(method);
  }

  private Simulation launch(
      OpenedWorld opened,
      Settings own,
      ShardBackend.Factory backend,
      List<Plugin> plugins,
      LongConsumer afterClose) {
    shared.pool.checkOutside("start");
    Waiting.checkNotInterrupted("start");
    if (isClosed()) {
      throw runtimeClosed();
    }
    SimulationHandle handle = new SimulationHandle(opened, own, backend, shared);
    SimulationClient simulation;
    try {
      plugins.forEach(plugin -> plugin.open(handle));

      // If the caller stops waiting, the start hooks still need their stop hooks.
      spawn(
          "clock", handle.newClock(), new TickClock.Close(new CompletableFuture<>()), handle.clock);
      simulation = register(handle, afterClose);
    } catch (RuntimeException | Error e) {
      handle.close();
      throw e;
    }
    try {
      simulation.noteFailure(((LocalConnection) simulation.connection)::awaitStart);
    } catch (RuntimeException failure) {
      Failures.closeAfter(failure, simulation);
      throw failure instanceof CancellationException ? Failures.closed() : failure;
    }
    return simulation;
  }

  private synchronized SimulationClient register(SimulationHandle handle, LongConsumer afterClose) {
    if (closed) {
      handle.tell(new TickClock.Close(new CompletableFuture<>()));
      throw runtimeClosed();
    }
    Runnable unwatch = watchdogs.add(handle.watchdog);
    AtomicReference<Runnable> unhook = new AtomicReference<>(() -> {});
    Shutdown shutdown =
        new Shutdown(
            handle,
            deadlineNanos -> {
              unwatch.run();
              Objects.requireNonNull(unhook.get()).run();
              forget(handle);
              handle.close();
              shared.jobs.awaitEnd(handle.workerPool, deadlineNanos);
              afterClose.accept(deadlineNanos);
            });
    SimulationClient simulation =
        new SimulationClient(
            handle.world().model(),
            handle.settings,
            new LocalConnection(handle, shared.pool, shutdown));
    open.put(handle, simulation);
    // A host's own actor system closes it, in the phase that the host expects.
    if (ownsSystem) {
      unhook.set(ExitHook.install(handle.settings.saves(), simulation::close, shutdown.saved));
    }
    return simulation;
  }

  /**
   * Spawns an actor on the tick threads, and waits for it. It is sent {@code stop} if the wait ends
   * early.
   */
  @SuppressWarnings("CollectionUndefinedEquality") // Futures are told apart by identity.
  public <T> void spawn(
      String role, Behavior<T> behavior, T stop, CompletableFuture<ActorRef<T>> reply) {
    spawns.add(reply);
    try {
      if (isClosed()) {
        throw runtimeClosed();
      }
      guardian.tell(new Guardian.Spawn<>(role, behavior, stop, reply));
      Waiting.forReply(reply, "start");
    } catch (CancellationException e) {
      throw runtimeClosed();
    } finally {
      spawns.remove(reply);
    }
  }

  @Override
  public void close() {
    shared.pool.checkOutside("close");
    List<SimulationClient> left;
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
      left = List.copyOf(open.values());
    }
    List<Shutdown> shutdowns =
        left.stream()
            .map(simulation -> ((LocalConnection) simulation.connection).shutdown)
            .toList();
    long deadlineNanos = System.nanoTime() + settings.closeTimeout().toNanos();
    try {
      // All at once, so that their deadlines run side by side.
      shutdowns.forEach(Shutdown::begin);
      Failures.closeAll(left);
    } finally {
      shutDown(deadlineNanos + shutdowns.stream().mapToLong(Shutdown::nanosInSaves).sum());
    }
  }

  /** Ends the actors and threads. Those that a stuck hook holds end whenever it lets go. */
  private void shutDown(long deadlineNanos) {
    if (shared.timer.isShutdown()) {
      return;
    }
    shared.timer.shutdownNow();
    leaveShutdown.run();
    runs.close();
    Waiting.ignoringInterrupt(() -> guardian.tell(new Guardian.Stop()));
    CompletableFuture<?> done = guardianStopped.thenCompose(stopped -> shared.closePools());
    if (ownsSystem) {
      done =
          done.thenCompose(
              stopped -> {
                shared.system.terminate();
                return shared.system.getWhenTerminated();
              });
    }
    Waiting.until(deadlineNanos, done);
  }

  /** A message was lost, and there is no telling whose. */
  private synchronized void failAll(Throwable cause) {
    open.keySet().forEach(handle -> handle.abort(Failures.asStop(cause)));
    crashHandlers.forEach(handler -> handler.accept(cause));
    spawns.forEach(spawn -> spawn.completeExceptionally(Failures.asStop(cause)));
  }

  private void onGuardianStopped() {
    guardianStopped.complete(true);
    spawns.forEach(spawn -> spawn.cancel(false));
  }

  /** Whether it can start no more simulations. */
  public synchronized boolean isClosed() {
    return closed || guardianStopped.isDone();
  }

  private synchronized void forget(SimulationHandle simulation) {
    open.remove(simulation);
  }

  public static IllegalStateException runtimeClosed() {
    return new IllegalStateException("the runtime is closed, or its actor system has ended");
  }
}
