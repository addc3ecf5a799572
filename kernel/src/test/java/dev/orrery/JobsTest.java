package dev.orrery;

import static dev.orrery.Outcome.Status.CANCELLED;
import static dev.orrery.Outcome.Status.DONE;
import static dev.orrery.Outcome.Status.FAILED;
import static dev.orrery.Worlds.WALKER;
import static dev.orrery.Worlds.model;
import static dev.orrery.Worlds.script;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.orrery.Worlds.Note;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JobsTest {
  private final List<String> heard = new ArrayList<>();
  private final List<Event.JobEnded> ended = new ArrayList<>();
  private LocalSimulation world;

  record Echo(String text) implements Job<String> {
    @Override
    public String run(JobContext context) {
      return text;
    }
  }

  interface Drawing<T> extends Job<T> {}

  record Draw() implements Drawing<Long> {
    @Override
    public Long run(JobContext context) {
      return context.random("dice").nextLong() - context.random("dice").nextLong();
    }
  }

  record Leaky() implements Job<List<String>> {
    @Override
    public List<String> run(JobContext context) {
      return List.of();
    }
  }

  record Abort(JobId cancel) implements Command.InDimension<Void> {
    @Override
    public String dimension() {
      return "home";
    }

    @Override
    public Void runIn(Dimension dim) {
      dim.startJob(new Echo("never"));
      dim.cancelJob(cancel);
      throw new IllegalStateException("no");
    }
  }

  private void hear(Dimension dim, Object what) {
    heard.add(dim.tick() + " " + what);
  }

  private Model home(Consumer<DimensionBuilder> more) {
    return model()
        .commands(Abort.class)
        .dimension(
            "home",
            more.andThen(
                d ->
                    d.onJob(Echo.class, (dim, job, outcome) -> hear(dim, outcome.result()))
                        .onJob(Draw.class, (dim, job, outcome) -> hear(dim, outcome.result()))))
        .dimension("away", d -> {})
        .build();
  }

  private void start(Consumer<DimensionBuilder> more) {
    world = LocalSimulation.start(home(more), 1, FailurePolicy.QUARANTINE);
    world.listen(Event.JobEnded.class, event -> ended.add(event.value()));
  }

  private <R> R inHome(Function<Dimension, R> work) {
    return world.executeLocal(inside -> inside.in("home", work));
  }

  private static int recurse(int depth) {
    return depth < 0 ? 0 : recurse(depth + 1) + 1;
  }

  @Test
  void outcomesComeAfterMessagesAndBeforeTimersInTheOrderOfSubmission() {
    start(
        d ->
            d.onMessage(Note.class, (dim, note) -> hear(dim, note.text()))
                .onTimer(Note.class, (dim, note) -> hear(dim, note.text()))
                .onTick(
                    script(
                        dim -> {
                          dim.startJob(2, new Echo("first"));
                          dim.startJob(new Echo("soon"));
                        },
                        dim -> {
                          dim.setTimer(1, new Note("timer"));
                          dim.startJob(
                              context -> "second",
                              (later, outcome) -> hear(later, outcome.result()));
                          dim.startJob(1, new Echo("third"));
                          dim.send("home", new Note("message"));
                        })));

    world.step(2);
    assertThat(world.snapshot().pendingJobs()).isEqualTo(3);
    world.send("home", new Note("mail"));
    world.step();

    assertThat(heard)
        .containsExactly(
            "2 soon", "3 message", "3 mail", "3 first", "3 second", "3 third", "3 timer");
    assertThat(ended).map(Event.JobEnded::name).containsExactly("Echo", "Echo", "job", "Echo");
    assertThat(world.snapshot().dimension("home").pendingJobs()).isZero();
  }

  @Test
  void cancelSucceedsExactlyWhileTheOutcomeIsUndelivered() {
    start(d -> {});
    List<JobId> ids = new ArrayList<>();
    inHome(
        dim ->
            ids.addAll(
                List.of(
                    dim.startJob(new Echo("delivered")),
                    dim.startJob(
                        context -> 0,
                        (later, outcome) -> ids.forEach(id -> hear(later, later.cancelJob(id)))),
                    dim.startJob(new Echo("later in the batch")),
                    dim.startJob(5, new Echo("not due yet")))));
    boolean byAnother = world.executeLocal(all -> all.in("away", dim -> dim.cancelJob(ids.get(0))));

    world.step(10);

    assertThat(byAnother).isFalse();
    assertThat(heard).containsExactly("1 delivered", "1 false", "1 false", "1 true", "1 true");
    assertThat(ended).map(Event.JobEnded::job).isEqualTo(ids);
    assertThat(ended).map(Event.JobEnded::status).containsExactly(DONE, DONE, CANCELLED, CANCELLED);
  }

  @Test
  void jobThatThrowsFailsAlone() {
    start(d -> {});
    List<Job<Object>> jobs =
        List.of(
            context -> {
              throw new IllegalArgumentException("no such map");
            },
            context -> {
              throw new IOException("words that may differ");
            },
            context -> recurse(0),
            context -> {
              throw new OutOfMemoryError();
            },
            context -> {
              world.step();
              return null;
            },
            context -> null);
    jobs.forEach(
        job -> inHome(dim -> dim.startJob(job, (later, outcome) -> heard.add(outcome.reason()))));

    world.step();

    assertThat(heard)
        .startsWith(
            "no such map",
            "java.io.IOException",
            "java.lang.StackOverflowError",
            "java.lang.OutOfMemoryError");
    assertThat(heard.get(4)).contains("called step()");
    assertThat(ended)
        .map(Event.JobEnded::status)
        .containsExactly(FAILED, FAILED, FAILED, FAILED, FAILED, DONE);
  }

  @Test
  void mistakesAreRefusedByName() {
    start(d -> {});

    assertThatThrownBy(() -> inHome(dim -> dim.startJob(new Leaky())))
        .hasMessage("dimension \"home\" has no onJob hook for Leaky");
    assertThatThrownBy(() -> inHome(dim -> dim.startJob(context -> 1)))
        .hasMessageContaining("start it with a callback");
    assertThatThrownBy(() -> inHome(dim -> dim.startJob(0, new Draw())))
        .hasMessageContaining("at least 1 tick, not 0");
    assertThatThrownBy(() -> inHome(dim -> dim).startJob(new Draw()))
        .hasMessageContaining("belongs to");
    assertThatThrownBy(() -> home(d -> d.onJob(Leaky.class, (dim, job, outcome) -> {})))
        .hasMessageContaining("the result of Leaky");
    assertThatThrownBy(() -> home(d -> d.onJob(Echo.class, (dim, job, outcome) -> {})))
        .hasMessageContaining("two hooks for onJob(Echo)");
  }

  @Test
  void commandThatFailsNeitherStartsNorCancelsAJob() {
    start(d -> {});
    JobId first = inHome(dim -> dim.startJob(new Echo("one")));
    inHome(dim -> dim.startJob(2, new Echo("two")));
    String before = world.snapshot().stateHash();

    assertThatThrownBy(() -> world.execute(new Abort(first))).hasMessage("no");
    assertThat(world.snapshot().stateHash()).isEqualTo(before);
    JobId third =
        world.executeLocal(
            all -> {
              JobId own = all.in("home", dim -> dim.startJob(new Echo("three")));
              all.attempt(new Abort(own));
              return own;
            });
    world.step(2);

    assertThat(third).hasToString("job 0:3");
    assertThat(heard).containsExactly("1 one", "1 three", "2 two");
    assertThat(ended).hasSize(3).allMatch(event -> event.status() == DONE);
  }

  @Test
  void firstJobOfADimensionThatIsUndoneLeavesItsHashAsItWas() {
    start(d -> {});
    String before = world.snapshot().stateHash();

    world.submit(new Abort(new JobId(1)));

    assertThat(world.snapshot().stateHash()).isEqualTo(before);
    assertThat(ended).isEmpty();
  }

  @Test
  void hashCoversANamedJobsValueAndDueTick() {
    List<Consumer<Dimension>> starts =
        List.of(
            dim -> {},
            dim -> dim.cancelJob(dim.startJob(new Echo("a"))),
            dim -> dim.startJob(1, new Echo("a")),
            dim -> dim.startJob(2, new Echo("a")),
            dim -> dim.startJob(2, new Echo("b")));

    assertThat(starts)
        .map(hook -> LocalSimulation.start(home(d -> d.onCreate(hook))).snapshot().stateHash())
        .doesNotHaveDuplicates();
  }

  @Test
  void namedJobRunsAgainInAForkWithTheSameDraws() {
    start(d -> d.onCreate(dim -> IntStream.range(0, 2).forEach(i -> dim.startJob(3, new Draw()))));
    world.step();
    Snapshot snapshot = world.snapshot();

    world.step(2);
    LocalSimulation.start(snapshot).step(2);
    LocalSimulation.start(snapshot.withSeed(2)).step(2);

    assertThat(snapshot.isExact()).isTrue();
    assertThat(snapshot.pendingJobs()).isEqualTo(2);
    assertThat(heard.subList(2, 4)).isEqualTo(heard.subList(0, 2));
    assertThat(heard.subList(2, 6)).doesNotHaveDuplicates().allMatch(line -> line.startsWith("3 "));
  }

  @Test
  void teleportFromACallbackArrivesInThatTick() {
    start(
        d ->
            d.onCreate(
                dim -> {
                  EntityId id = dim.spawn(WALKER).id();
                  dim.startJob(
                      context -> "away",
                      (later, way) -> later.find(id).orElseThrow().teleportTo(way.result()));
                }));

    world.step();

    assertThat(world.snapshot().dimensions()).map(dim -> dim.count(WALKER)).containsExactly(0, 1);
  }

  @Test
  void quarantineKeepsTheUndeliveredUntilItEnds() {
    start(
        d ->
            d.onCreate(
                dim -> {
                  dim.startJob(context -> 0, (later, outcome) -> later.scores("none"));
                  dim.startJob(
                      context -> "same batch", (later, outcome) -> hear(later, outcome.result()));
                  dim.startJob(2, new Echo("overdue"));
                }));

    world.drain();
    assertThat(world.tick()).isEqualTo(1);
    world.step(3);
    assertThat(world.snapshot().dimension("home").quarantineReason().orElseThrow())
        .startsWith("callback(job) of dimension \"home\"");
    world.execute(Commands.endQuarantine("home"));
    world.step();

    assertThat(heard).containsExactly("5 same batch", "5 overdue");
    assertThat(ended).hasSize(3);
  }

  @Test
  void closingCancelsAnonymousJobsAndKeepsNamedOnes() {
    start(d -> d.onStop(dim -> dim.startJob(context -> 0, this::hear)));
    inHome(dim -> dim.startJob(new Echo("kept")));
    assertThat(world.snapshot().isExact()).isTrue();
    inHome(dim -> dim.startJob(context -> 0, this::hear));
    assertThat(world.snapshot().isExact()).isFalse();

    world.close();
    Snapshot last = world.snapshot();

    assertThat(ended)
        .map(Event.JobEnded::status, Event.JobEnded::reason)
        .hasSize(2)
        .containsOnly(tuple(CANCELLED, "the simulation was closed"));
    assertThat(last.isExact()).isFalse();
    assertThat(last.pendingJobs()).isEqualTo(1);
    LocalSimulation next = LocalSimulation.start(last);
    next.step();
    assertThat(next.snapshot().isExact()).isTrue();
    assertThat(heard).containsExactly("1 kept");
  }

  @Test
  void drainWaitsForAnonymousJobsAlone() {
    start(
        d ->
            d.onCreate(
                dim -> {
                  dim.startJob(100, new Echo("named"));
                  dim.startJob(
                      3,
                      context -> 0,
                      (later, outcome) -> later.startJob(2, context -> 0, (last, done) -> {}));
                }));

    world.drain();
    world.drain();

    assertThat(world.tick()).isEqualTo(5);
    assertThat(world.snapshot().isExact()).isTrue();
  }

  @Test
  void millionthAndFirstUndeliveredJobIsRefusedAndItsEventsAreBeyondTheEmitLimit() {
    Job<Integer> job = context -> 0;
    world =
        LocalSimulation.start(
            model()
                .events(Note.class)
                .dimension(
                    "home",
                    d ->
                        d.onTick(
                            script(
                                dim -> {
                                  IntStream.range(0, 1_000_000)
                                      .forEach(i -> dim.startJob(job, (later, outcome) -> {}));
                                  assertThatThrownBy(() -> dim.startJob(job, this::hear))
                                      .isInstanceOf(IllegalStateException.class)
                                      .hasMessageContaining("orrery.jobs.queue-limit");
                                },
                                dim -> dim.emit(new Note("still room")))))
                .build());

    world.step(2);

    assertThat(world.snapshot().pendingJobs()).isZero();
  }
}
