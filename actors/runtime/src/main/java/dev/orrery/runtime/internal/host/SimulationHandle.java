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
import dev.orrery.runtime.internal.metrics.LaneLoad;
import dev.orrery.runtime.internal.metrics.SimulationMetrics;
import dev.orrery.runtime.internal.save.Saver;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What Orrery's own modules may see of a simulation, and ask of it, from before its start. The lock
 * guards its resources, which any thread may add.
 */
public final class SimulationHandle {
  public final Settings settings;
  public final SimulationMetrics metrics;

  private final Parts parts;
  private final Set<String> claims;
  private final List<Resource> resources = new ArrayList<>();
  private volatile boolean isSuperseded;
  private boolean closed;

  /** Something that lasts no longer than the simulation. */
  public interface Resource {
    void close();
  }

  record Parts(
      WorldState world,
      HostLink link,
      ClockStatus progress,
      Watchdog watchdog,
      Saver saver,
      ActorWorkerPool workerPool,
      ShardBackend shards,
      Consumer<TickClock.Command> clock) {}

  SimulationHandle(Settings settings, SimulationMetrics metrics, Parts parts, Set<String> claims) {
    this.claims = claims;
    this.settings = settings;
    this.metrics = metrics;
    this.parts = parts;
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
    return parts.progress;
  }

  /** The world, which only its clock may use, or one for whom the clock stands. */
  public WorldState world() {
    return parts.world;
  }

  public HostLink link() {
    return parts.link;
  }

  public Saver saver() {
    return parts.saver;
  }

  public ShardBackend shards() {
    return parts.shards;
  }

  /** Sends the clock a command. */
  public void tell(TickClock.Command command) {
    parts.clock.accept(command);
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
    parts.progress.fail(cause);
    parts.world.abandon();
    parts.clock.accept(new TickClock.Abandon());
  }

  public List<Stall> stalls() {
    return Stream.concat(parts.shards.reportedStalls().stream(), parts.watchdog.stalls().stream())
        .toList();
  }

  public SaveStats saves() {
    return parts.saver.stats();
  }

  public boolean isSaving() {
    return parts.saver.pending().isPresent();
  }

  public List<LaneLoad> lanes() {
    return parts.shards.lanes();
  }

  /** How long the tick under way has taken, or has waited for its jobs, or else zero. */
  public long busyNanos() {
    OptionalLong awaiting = parts.progress.awaitingSinceNanos();
    OptionalLong since = awaiting.isPresent() ? awaiting : parts.progress.busySinceNanos();
    return since.isEmpty() || parts.progress.failure() != null || parts.progress.ended.isDone()
        ? 0
        : System.nanoTime() - since.getAsLong();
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
    return parts.saver.request().ended.copy();
  }

  /**
   * Waits for a reply while that seems worth it, and the world may yet give one.
   *
   * @return whether it came
   */
  public boolean await(CompletableFuture<?> reply, Duration patience, BooleanSupplier isWorthIt)
      throws ExecutionException {
    long untilNanos = System.nanoTime() + patience.toNanos();
    ClockStatus progress = parts.progress;
    while (reply.isDone()
        || (System.nanoTime() - untilNanos < 0
            && progress.failure() == null
            && !progress.ended.isDone()
            && isWorthIt.getAsBoolean())) {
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
    boolean isFree = claims.add(name);
    if (isFree) {
      admit(() -> claims.remove(name));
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
