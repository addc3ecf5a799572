package dev.orrery.runtime.internal.host;

import dev.orrery.SimulationException;
import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.host.HostLink;
import dev.orrery.internal.world.HostRequest;
import dev.orrery.internal.world.WorldState;
import dev.orrery.runtime.SaveStats;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.Stall;
import dev.orrery.runtime.internal.clock.ClockStatus;
import dev.orrery.runtime.internal.clock.ShardBackend;
import dev.orrery.runtime.internal.clock.TickClock;
import dev.orrery.runtime.internal.job.ActorWorkerPool;
import dev.orrery.runtime.internal.metrics.MeteredRef;
import dev.orrery.runtime.internal.metrics.SimulationMetrics;
import dev.orrery.runtime.internal.save.OpenedWorld;
import dev.orrery.runtime.internal.save.Saver;
import dev.orrery.runtime.internal.thread.Waiting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;

/**
 * What Orrery's own modules may see of a simulation, and ask of it, from before its start. The lock
 * guards its resources, which any thread may add.
 */
public final class SimulationHandle {
  public final Settings settings;
  public final SimulationMetrics metrics = new SimulationMetrics();

  /** Completes once the clock has been spawned. */
  final CompletableFuture<ActorRef<TickClock.Command>> clock = new CompletableFuture<>();

  final Watchdog watchdog;
  final ActorWorkerPool workerPool;
  final RuntimeThreads shared;
  private final WorldState world;
  private final Saver saver;
  private final ClockStatus progress;
  private final HostLink link;
  private final ShardBackend shards;
  private final List<Resource> resources = new ArrayList<>();
  private volatile boolean isSuperseded;
  private boolean closed;

  /** Something that lasts no longer than the simulation. */
  public interface Resource {
    void close();
  }

  /** Connects a world, whose clock is yet to start, to a runtime's threads. */
  SimulationHandle(
      OpenedWorld opened, Settings settings, ShardBackend.Factory backend, RuntimeThreads shared) {
    this.settings = settings;
    this.shared = shared;
    world = opened.world();
    saver = opened.saver();
    progress = new ClockStatus(world.finishedTick());
    Runnable wake = () -> tell(new TickClock.Wake());
    HostLink.Wiring host =
        new HostLink.Wiring(
            settings.hostQueueLimit(),
            settings.listenerQueueLimit(),
            shared.deliveries::execute,
            wake,
            shared.pool::checkOutside,
            saver.journal());
    link = world.connect(host);
    link.beginWith(saver.backlog());
    workerPool =
        shared.attach(world.environment(), settings, saver.journal() != null, metrics, wake);
    shards = backend.create(world.shards(), workerPool, metrics);
    saver.open(
        new Saver.Wiring(
            shared.system,
            shared.timer,
            shared.deliveries::execute,
            shared.pool::checkOutside,
            wake,
            staged -> tell(new TickClock.Commit(staged)),
            metrics));
    watchdog =
        new Watchdog(
            () -> Stream.concat(Stream.ofNullable(world.runningCommand()), shards.runningHooks()),
            world.jobs()::awaited,
            progress,
            settings.watchdogAfter());
  }

  Behavior<TickClock.Command> newClock() {
    return Behaviors.setup(
        context ->
            new TickClock(context, world, shards, saver, settings, progress, metrics, shared.timer)
                .start());
  }

  public static SimulationHandle of(Simulation simulation) {
    return find(simulation)
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "this node of the cluster does not have the clock; set orrery.inspector.port on"
                        + " all nodes, and the inspector follows the clock"));
  }

  /** Nothing on a node of a cluster that does not have the clock. */
  public static Optional<SimulationHandle> find(Simulation simulation) {
    if (Objects.requireNonNull(simulation, "simulation") instanceof SimulationClient client) {
      return client.connection.handle();
    }
    throw new IllegalArgumentException(
        "a " + simulation.getClass().getName() + " is not a simulation that Orrery has started");
  }

  public ClockStatus progress() {
    return progress;
  }

  /** The world, which only its clock may use, or one for whom the clock stands. */
  public WorldState world() {
    return world;
  }

  public HostLink link() {
    return link;
  }

  public Saver saver() {
    return saver;
  }

  public ShardBackend shards() {
    return shards;
  }

  /** Sends the clock a command, once it has been spawned. */
  @SuppressWarnings("FutureReturnValueIgnored") // A clock that never starts needs no telling.
  public void tell(TickClock.Command command) {
    clock.thenAccept(
        actor ->
            Waiting.ignoringInterrupt(() -> new MeteredRef<>(actor, metrics.clock).tell(command)));
  }

  /**
   * Hands the clock a request. Unlike a host's call, it hears nothing if the simulation fails or
   * closes, so that a failure is still news to the host.
   */
  public <R extends @Nullable Object> CompletableFuture<R> ask(
      HostRequest<R> request, TickClock.Caller caller) {
    CompletableFuture<R> reply = new CompletableFuture<>();
    tell(new TickClock.Request<>(request, caller, reply));
    return reply;
  }

  /** Gives the world up as {@link #abort} does, for another clock that will go on with the run. */
  public void supersede(SimulationException cause) {
    isSuperseded = true;
    abort(cause);
  }

  public boolean isSuperseded() {
    return isSuperseded;
  }

  /** Gives the world up at once, in silence, with no stop hook and no final save. */
  public void abort(SimulationException cause) {
    progress.fail(cause);
    world.abandon();
    tell(new TickClock.Abandon());
  }

  public List<Stall> stalls() {
    return Stream.concat(shards.reportedStalls().stream(), watchdog.stalls().stream()).toList();
  }

  public SaveStats saves() {
    return saver.stats();
  }

  public boolean isSaving() {
    return saver.pending().isPresent();
  }

  /** How long the tick under way has taken, or has waited for its jobs, or else zero. */
  public long busyNanos() {
    OptionalLong since = progress.heldSinceNanos();
    return since.isEmpty() || progress.isOver() ? 0 : System.nanoTime() - since.getAsLong();
  }

  /** Reads the world at its next boundary. If there is none, the result never completes. */
  public <T> CompletableFuture<T> atBoundary(Function<WorldState, T> reader) {
    return ask(new HostRequest.Inspect<>(reader), TickClock.Caller.OPERATOR);
  }

  /** Pauses or resumes, for an operator. */
  public CompletableFuture<?> setRunning(boolean running) {
    return ask(new HostRequest.SetRunning(running), TickClock.Caller.OPERATOR);
  }

  /** Steps, for an operator. */
  public CompletableFuture<?> step(long ticks) {
    return ask(new HostRequest.Step(ticks), TickClock.Caller.OPERATOR);
  }

  /** Throws as {@link Simulation#save} does. */
  public CompletableFuture<?> save() {
    return saver.request().ended.copy();
  }

  /**
   * Waits for a reply while that seems worth it, and the world may yet give one.
   *
   * @return whether it came
   */
  public boolean await(CompletableFuture<?> reply, Duration patience, BooleanSupplier isWorthIt)
      throws ExecutionException {
    long untilNanos = System.nanoTime() + patience.toNanos();

    while (reply.isDone()
        || (System.nanoTime() - untilNanos < 0 && !progress.isOver() && isWorthIt.getAsBoolean())) {
      try {
        reply.get(10, TimeUnit.MILLISECONDS);
        return true;
      } catch (TimeoutException e) {
        // Look again whether to go on.
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        break;
      }
    }
    return false;
  }

  /** Has something closed with the simulation, unless it leaves first. */
  public synchronized void admit(Resource resource) {
    if (closed) {
      throw Failures.closed();
    }
    resources.add(resource);
  }

  /** Takes a name until the simulation closes, unless another of its runtime has it. */
  public boolean claim(String name) {
    boolean isFree = shared.claims.add(name);
    if (isFree) {
      admit(() -> shared.claims.remove(name));
    }
    return isFree;
  }

  public synchronized void leave(Resource resource) {
    resources.remove(resource);
  }

  /** The first resource of a class. */
  public synchronized <G> Optional<G> resource(Class<G> type) {
    return resources.stream().filter(type::isInstance).map(type::cast).findFirst();
  }

  void close() {
    List<Resource> left;
    synchronized (this) {
      closed = true;
      left = new ArrayList<>(resources);
    }
    // A later one may use an earlier one.
    Collections.reverse(left);
    left.forEach(resource -> Failures.closeQuietly(resource::close));
  }
}
