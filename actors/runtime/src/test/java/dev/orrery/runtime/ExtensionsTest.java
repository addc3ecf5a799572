package dev.orrery.runtime;

import static dev.orrery.runtime.Models.threads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.typesafe.config.Config;
import dev.orrery.Command;
import dev.orrery.DimensionBuilder;
import dev.orrery.Event;
import dev.orrery.Field;
import dev.orrery.HookException;
import dev.orrery.Job;
import dev.orrery.JobContext;
import dev.orrery.ListField;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.World;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.job.Extension;
import dev.orrery.internal.job.Extension.JobHandle;
import dev.orrery.internal.job.Extension.JobRunner;
import dev.orrery.internal.job.Extension.JobService;
import dev.orrery.internal.job.Extension.Labelled;
import dev.orrery.internal.job.LimitLog;
import dev.orrery.internal.job.WorldInternals;
import dev.orrery.internal.job.WorldInternals.DimensionInternals;
import dev.orrery.internal.model.ModelBuilder;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.Saves;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** The seam through which another module brings a lane of workers and limits of its own. */
class ExtensionsTest {
  private static final ListField<String> HEARD = Field.ofList("heard", String.class);

  private final List<String> life = new CopyOnWriteArrayList<>();

  record Script(boolean endless) implements Job<String>, Labelled {
    @Override
    public String run(JobContext context) {
      return "ran as Java";
    }

    @Override
    public String label() {
      return endless ? "endless.lua" : "short.lua";
    }
  }

  /** Makes its runner throw {@link Unprintable}. */
  private static final class Poison implements Job<String> {
    @Override
    public String run(JobContext context) {
      return "ran as Java";
    }
  }

  /** Strikes its worker, once the job is over, with an Error that is fatal to Pekko. */
  private static final class Unprintable extends RuntimeException {
    private static final long serialVersionUID = 1;

    @Override
    public String getMessage() {
      throw new NoClassDefFoundError("the message's formatter");
    }
  }

  /** Makes three calls, each of which a limit may cut short by chance. */
  record Call(boolean fails) implements Command<Void> {
    @Override
    public Void run(World world) {
      makeCalls((WorldInternals) world, world.shared().get(HEARD));
      world.scores(fails ? "none" : "gold");
      return null;
    }
  }

  private final class Engine implements JobService {
    @Override
    public boolean takes(Job<?> job) {
      return job instanceof Script || job instanceof Poison;
    }

    @Override
    public String lane() {
      return "script";
    }

    @Override
    public int workers() {
      return 1;
    }

    @Override
    public Duration giveUpAfter() {
      return Duration.ofMillis(200);
    }

    @Override
    public JobRunner newRunner() {
      life.add("runner made");
      return new JobRunner() {
        @Override
        public Outcome<?> perform(JobHandle handle) {
          if (handle.job() instanceof Poison) {
            throw new Unprintable();
          }
          while (((Script) handle.job()).endless() && !Thread.currentThread().isInterrupted()) {
            LockSupport.park();
          }
          return OutcomeValue.done(handle.id() + " of " + handle.dimension());
        }

        @Override
        public void close() {
          life.add("runner closed");
        }
      };
    }

    @Override
    public void close() {
      life.add("closed");
    }
  }

  private final Extension engine =
      settings -> {
        life.add(
            settings == null
                ? "opened"
                : "opened with seed " + ((Config) settings).getLong("orrery.seed"));
        return new Engine();
      };

  private static void makeCalls(WorldInternals internals, List<String> heard) {
    LimitLog limiter = internals.limiter();
    for (int i = 0; i < 3; i++) {
      long call = limiter.nextCall(internals.ordinal());
      LimitLog.AbortedCall abort = limiter.expected(internals.ordinal(), call);
      if (!limiter.isReplaying() && ThreadLocalRandom.current().nextBoolean()) {
        abort = new LimitLog.AbortedCall(internals.ordinal(), call, System.nanoTime(), "too slow");
        limiter.aborted(internals.ordinal(), call, abort.step(), abort.reason());
      }
      heard.add(call + " " + abort);
    }
  }

  private ModelBuilder scripted(Consumer<DimensionBuilder> more) {
    ModelBuilder builder = (ModelBuilder) Model.builder();
    builder.extend(engine);
    builder.extend(engine);
    builder.dimension(
        "a",
        more.andThen(
            d ->
                d.variables(HEARD)
                    .onJob(
                        Script.class,
                        (dim, job, outcome) ->
                            dim.variables().get(HEARD).add(outcome.toString()))));
    return builder;
  }

  @Test
  void timeoutEndsAJobAsTimedOutAndItsWorkerGoesOn() {
    Model model =
        scripted(
                d ->
                    d.onCreate(
                        dim -> {
                          ((WorldInternals) dim).service(Engine.class);
                          dim.startJob(1, new Script(true));
                          dim.startJob(1, new Script(false));
                        }))
            .build();
    List<String> names = new CopyOnWriteArrayList<>();

    try (Simulation simulation = Simulation.start(model, threads(1).seed(7).build())) {
      simulation.listen(Event.JobEnded.class, event -> names.add(event.value().name()));
      simulation.step();

      assertThat(simulation.snapshot().dimension("a").variables().get(HEARD))
          .containsExactly("TIMED_OUT: it had not returned after 200 ms", "DONE: job 0:2 of a");
    }
    assertThat(names).containsExactly("endless.lua", "short.lua");
    assertThat(life)
        .containsExactlyInAnyOrder("opened with seed 7", "runner made", "runner closed", "closed");
  }

  @Test
  void workerThatFailsOutsideAJobRestartsWithANewRunnerAndEachJobEndsOnce() {
    Model model =
        scripted(
                d ->
                    d.onCreate(
                        dim -> {
                          dim.startJob(1, new Script(false));
                          dim.startJob(1, new Poison(), (later, end) -> life.add(end.toString()));
                          dim.startJob(1, new Script(false));
                        }))
            .build();

    try (CapturedLog log = new CapturedLog();
        Simulation simulation = Simulation.start(model, threads(1).build())) {
      simulation.step(2);

      assertThat(simulation.snapshot().dimension("a").variables().get(HEARD))
          .containsExactly("DONE: job 0:1 of a", "DONE: job 0:3 of a");
      assertThat(log.lines)
          .anyMatch(line -> line.contains("script-worker-1 failed outside job 0:2"));
    }
    assertThat(life)
        .containsSubsequence("runner made", "runner closed", "runner made", "runner closed")
        .containsOnlyOnce("FAILED: " + Unprintable.class.getName());
  }

  @Test
  void worldWithNoThreadsHasOneRunner() {
    try (LocalSimulation world =
        LocalSimulation.start(
            scripted(d -> d.onTick(dim -> dim.startJob(new Script(false)))).build())) {
      world.step(5);
    }

    assertThat(life).containsExactly("opened", "runner made", "runner closed", "closed");
  }

  @Test
  void whatOpeningThrowsComesOutOfTheStartAndLeavesNothingOpen() {
    RuntimeException badSetting = new IllegalArgumentException("a bad setting");
    ModelBuilder builder = scripted(d -> {});
    builder.extend(
        settings -> {
          throw badSetting;
        });
    Settings settings = threads(1).saveStore(SaveStore.inMemory()).build();

    assertThatThrownBy(() -> Simulation.start(builder.build(), settings)).isSameAs(badSetting);

    assertThat(life).containsExactly("opened with seed 1", "closed");
    Simulation.start(scripted(d -> {}).build(), settings).close();
  }

  @Test
  void errorInOpeningEndsTheActorSystemOfASimulationThatStartsAlone() {
    Error noLibrary = new UnsatisfiedLinkError("no native library");
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    List<Thread> schedulers = new ArrayList<>();
    ModelBuilder builder = scripted(d -> {});
    builder.extend(
        settings -> {
          Thread.getAllStackTraces().keySet().stream()
              .filter(
                  thread ->
                      !before.contains(thread) && thread.getName().startsWith("orrery-scheduler"))
              .forEach(schedulers::add);
          throw noLibrary;
        });

    assertThatThrownBy(() -> Simulation.start(builder.build(), threads(1).build()))
        .isSameAs(noLibrary);

    assertThat(schedulers).isNotEmpty();
    await().until(() -> schedulers.stream().noneMatch(Thread::isAlive));
  }

  @Test
  void startThatFailsClosesTheService() {
    Model model = scripted(d -> d.onStart(dim -> dim.scores("none"))).build();

    assertThatThrownBy(() -> Simulation.start(model, threads(1).build()))
        .isInstanceOf(HookException.class);

    assertThat(life).containsExactly("opened with seed 1", "closed");
  }

  @Test
  void startHookThatLaunchesJobsCanWaitForAJobOnTheOnlyThread() {
    CountDownLatch ran = new CountDownLatch(1);
    Model model =
        scripted(
                d ->
                    d.onStart(
                        dim -> {
                          dim.startJob(
                              context -> {
                                ran.countDown();
                                return 0;
                              },
                              (later, outcome) -> {});
                          ((DimensionInternals) dim).launchJobs();
                          Models.waitAt(ran);
                        }))
            .build();

    Simulation.start(model, threads(1).build()).close();
  }

  @Test
  void replaySeesEachAbortedCallOfATickOrACommand() throws IOException {
    Model model =
        scripted(
                d ->
                    d.onStart(dim -> makeCalls((WorldInternals) dim, new ArrayList<>()))
                        .onTick(
                            dim -> {
                              makeCalls((WorldInternals) dim, dim.variables().get(HEARD));
                              dim.submit(new Call(false));
                            }))
            .dimension("b", "a")
            .shared(HEARD)
            .objectives("gold")
            .commands(Call.class)
            .build();
    SteeredStore store = new SteeredStore();
    Settings.Builder settings = threads(2).journal(SaveSettings.Journal.ON);
    String hash;
    SaveStore crashed;
    try (Simulation simulation = Simulation.start(model, settings.saveStore(store).build())) {
      for (int tick = 0; tick < 10; tick++) {
        simulation.step();
        simulation.submit(new Call(true));
        simulation.execute(new Call(false));
      }
      hash = simulation.snapshot().stateHash();
      crashed = store.copy();
    }
    life.clear();

    assertThat(Saves.in(crashed, 1).loadNewest(model).orElseThrow().stateHash()).isEqualTo(hash);
    assertThat(life).containsExactly("opened", "closed");
    try (Simulation simulation = Simulation.start(model, settings.saveStore(crashed).build())) {
      assertThat(simulation.snapshot().stateHash()).isEqualTo(hash);
    }
  }
}
