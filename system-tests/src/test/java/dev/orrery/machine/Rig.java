package dev.orrery.machine;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.SimulationRuntime;
import dev.orrery.runtime.internal.host.ActorRuntime;
import dev.orrery.runtime.internal.host.OwnSystem;
import dev.orrery.runtime.internal.thread.Waiting;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.pekko.actor.ActorSystem;
import scala.concurrent.ExecutionContext;

/** The host's thread in one machine after another, with an actor system that runs on them. */
public final class Rig extends Thread implements Waiting.TakesTurns {
  private static final String ON_THE_GIVEN_EXECUTOR =
      """
      pekko.loglevel = OFF
      pekko.actor.default-dispatcher.executor = default-executor
      pekko.actor.internal-dispatcher.executor = default-executor
      """;

  private final Consumer<Rig> work;
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  /** Runs the actor system while it starts and ends. */
  private final ExecutorService bootstrap = Executors.newSingleThreadExecutor();

  private ActorSystem system;
  private Machine machine;

  private Rig(Consumer<Rig> work) {
    super("rig");
    setDaemon(true);
    this.work = work;
  }

  /** Starts some work on a new host thread. */
  public static CompletableFuture<Boolean> start(Consumer<Rig> work) {
    Rig rig = new Rig(work);
    rig.start();
    return rig.ended;
  }

  /** Lends a runtime on a new machine, and gives the trace of that. */
  public long onMachine(long seed, Settings settings, BiConsumer<Machine, SimulationRuntime> host) {
    return onMachine(
        seed,
        own -> {
          SimulationRuntime runtime = ActorRuntime.join(system, settings, own.main);
          // After a failure nothing is closed, since that might hide it behind another.
          host.accept(own, runtime);
          runtime.close();
        });
  }

  /** Lends a new machine, and gives its trace. */
  public long onMachine(long seed, Consumer<Machine> host) {
    machine = new Machine(seed);
    host.accept(machine);
    machine.hang(Set.of());
    machine.rest(Integer.MAX_VALUE);
    return machine.trace();
  }

  public ActorSystem system() {
    return system;
  }

  Machine machine() {
    return machine;
  }

  @Override
  public void giveWayUntil(Future<?> event) {
    machine.runUntil(event::isDone);
  }

  @Override
  public void run() {
    try {
      Executor ofActors =
          task -> (Machine.current() == null ? bootstrap : Machine.current().pekko()).execute(task);
      Config config = OwnSystem.configWith(ConfigFactory.parseString(ON_THE_GIVEN_EXECUTOR));
      system =
          ActorSystem.create(
              "simulated",
              config,
              getClass().getClassLoader(),
              ExecutionContext.fromExecutor(ofActors));
      // Twice, since what is queued by now may queue more.
      bootstrap.submit(() -> bootstrap.submit(() -> true)).get().get();
      work.accept(this);
      machine = null;
      system.terminate();
      system.getWhenTerminated().toCompletableFuture().join();
      bootstrap.shutdown();
      ended.complete(true);
    } catch (Throwable thrown) {
      ended.completeExceptionally(thrown);
    }
  }
}
