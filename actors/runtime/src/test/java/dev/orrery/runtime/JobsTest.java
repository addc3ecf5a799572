package dev.orrery.runtime;

import static dev.orrery.Outcome.Status.CANCELLED;
import static dev.orrery.Outcome.Status.DONE;
import static dev.orrery.Outcome.Status.FAILED;
import static dev.orrery.runtime.Models.WALKER;
import static dev.orrery.runtime.Models.model;
import static dev.orrery.runtime.Models.onOwnThread;
import static dev.orrery.runtime.Models.threads;
import static dev.orrery.runtime.Models.waitAt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.orrery.Commands;
import dev.orrery.Dimension;
import dev.orrery.EntityId;
import dev.orrery.Event;
import dev.orrery.FailurePolicy;
import dev.orrery.HookException;
import dev.orrery.Job;
import dev.orrery.JobId;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.Residents;
import dev.orrery.WorldView;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class JobsTest {
  private final List<String> heard = new CopyOnWriteArrayList<>();
  private final List<String> ran = new CopyOnWriteArrayList<>();
  private final Queue<Event<Event.JobEnded>> ended = new ConcurrentLinkedQueue<>();
  private final CountDownLatch gate = new CountDownLatch(1);
  private Simulation simulation;

  @AfterEach
  void close() {
    gate.countDown();
    simulation.close();
  }

  private void start(Settings.Builder settings) {
    Model model = model().dimension("a", d -> {}).dimension("b", "a").build();
    simulation = Simulation.start(model, settings.build());
    simulation.listen(Event.JobEnded.class, ended::add);
  }

  private <R> R in(String dimension, Function<Dimension, R> work) {
    return simulation.executeLocal(world -> world.in(dimension, work));
  }

  private void hear(Dimension dim, Outcome<String> outcome) {
    heard.add(outcome.succeeded() ? outcome.result() : outcome.reason());
  }

  private Job<String> quick(String name) {
    return context -> {
      ran.add(Thread.currentThread().isInterrupted() ? "interrupted " + name : name);
      return name;
    };
  }

  /** A job that waits for the gate, or for an interrupt, which it leaves pending. */
  private Job<String> blocked(String name) {
    return context -> {
      ran.add(name);
      try {
        gate.await();
      } catch (InterruptedException e) {
        ran.add(name + (context.isCancelled() ? " was cancelled" : " was interrupted"));
        Thread.currentThread().interrupt();
      }
      return name;
    };
  }

  private void awaitRan(String... names) {
    await().pollInterval(Duration.ofMillis(2)).until(() -> ran.containsAll(List.of(names)));
  }

  @Test
  void jobRunsOnAWorkerWhileItsHookIsStillGoing() {
    Model model =
        Models.ticking(
            dim -> {
              dim.startJob(
                  context -> {
                    gate.countDown();
                    return Thread.currentThread().getName();
                  },
                  this::hear);
              waitAt(gate);
            });
    simulation = Simulation.start(model, threads(1).jobsDueAfter(1).build());

    simulation.step(2);

    assertThat(heard).singleElement().asString().startsWith("orrery-job-");
  }

  @Test
  void outcomesOfOneTickComeInTheOrderOfSubmissionWhicheverEndedFirst() {
    start(threads(1).jobWorkers(2));
    in("a", dim -> dim.startJob(1, blocked("slow"), this::hear));
    in("a", dim -> dim.startJob(quick("fast"), this::hear));
    in("a", dim -> dim.startJob(1000, quick("far off"), this::hear));
    awaitRan("slow", "fast", "far off");
    gate.countDown();

    simulation.step();

    assertThat(heard).containsExactly("slow", "fast");
  }

  @Test
  void ticksGoOnWhileEveryWorkerAndTheDiskAreBlocked() {
    SteeredStore store = new SteeredStore();
    CountDownLatch disk = store.hold("begin");
    start(threads(1).jobWorkers(2).tickRate(1000).saveStore(store).saveEveryTicks(10));
    List.of("one", "two", "three")
        .forEach(name -> in("a", dim -> dim.startJob(blocked(name), this::hear)));
    awaitRan("one", "two");

    simulation.runUntil(world -> world.tick() == 100);
    disk.countDown();

    assertThat(ran).hasSize(2);
    assertThat(heard).isEmpty();
    gate.countDown();
    simulation.drain();
    assertThat(heard).hasSize(3);
  }

  @Test
  void tickWaitsForADueJobWhileTheWorldStillAnswersAndTheWatchdogNamesIt() {
    try (CapturedLog log = new CapturedLog()) {
      start(threads(1).watchdogAfter(Duration.ofMillis(20)));
      in("b", dim -> dim.startJob(3, blocked("due"), this::hear));
      CompletableFuture<Boolean> run =
          onOwnThread(() -> simulation.runUntil(world -> world.tick() == 5));
      awaitRan("due");
      await()
          .until(
              () ->
                  log.lines.stream()
                      .anyMatch(
                          line ->
                              line.startsWith(
                                  "b 3 job 1:1 of dimension \"b\" has held up tick 3")));

      assertThat(simulation.stalls())
          .singleElement()
          .asString()
          .contains("JobsTest.lambda$blocked");
      assertThat(simulation.<Long>read(WorldView::tick)).isEqualTo(2);
      assertThat(simulation.execute(Commands.leaveTeam("nobody"))).isFalse();
      gate.countDown();
      assertThat(run.join()).isTrue();
      assertThat(simulation.stalls()).isEmpty();
      simulation.close();
      assertThat(ended).map(Event::tick).containsExactly(3L);
    }
  }

  @Test
  void commandThatCancelsAnAwaitedJobLetsTheTickGo() {
    start(threads(1).jobWorkers(1).watchdogAfter(Duration.ofMillis(1)));
    in("a", dim -> dim.startJob(blocked("hog"), this::hear));
    awaitRan("hog");
    JobId due = in("a", dim -> dim.startJob(1, quick("starved"), this::hear));
    simulation.resume();
    await()
        .until(
            () ->
                simulation.stalls().stream()
                    .anyMatch(stall -> stall.hook().equals("job 0:2") && stall.stack().isEmpty()));

    assertThat(this.<Boolean>in("a", dim -> dim.cancelJob(due))).isTrue();

    await().until(() -> simulation.tick() > 0);
  }

  @Test
  void closeDoesNotWaitForADueJob() {
    start(threads(1));
    in("a", dim -> dim.startJob(1, blocked("due"), this::hear));
    simulation.resume();
    awaitRan("due");

    simulation.close();

    assertThat(ran).containsExactly("due", "due was cancelled");
    assertThat(simulation.tick()).isZero();
  }

  @Test
  void cancelReachesAJobThatIsFinishedRunningOrQueuedAndNoOther() {
    start(threads(1).jobWorkers(1));
    List<JobId> doomed =
        in(
            "a",
            dim ->
                List.of(
                    dim.startJob(quick("finished"), this::hear),
                    dim.startJob(blocked("running"), this::hear),
                    dim.startJob(quick("queued"), this::hear)));
    in("a", dim -> dim.startJob(quick("next"), this::hear));
    awaitRan("running");

    for (int i : new int[] {0, 2, 1}) {
      assertThat(this.<Boolean>in("a", dim -> dim.cancelJob(doomed.get(i)))).isTrue();
    }
    simulation.drain();

    assertThat(ran).containsExactly("finished", "running", "running was cancelled", "next");
    assertThat(heard).containsExactly("next");
  }

  @Test
  void floodOfOneDimensionStarvesNeitherAnotherNorItsOwnDueJobs() {
    start(threads(1).jobWorkers(1));
    in("a", dim -> dim.startJob(blocked("hog"), this::hear));
    awaitRan("hog");
    in(
        "a",
        dim ->
            IntStream.range(0, 1000)
                .mapToObj(i -> dim.startJob(quick("flood " + i), this::hear))
                .toList());
    in("b", dim -> dim.startJob(quick("other"), this::hear));
    in("a", dim -> dim.startJob(2, quick("due second"), this::hear));
    in("a", dim -> dim.startJob(1, quick("due first"), this::hear));

    gate.countDown();
    simulation.drain();

    assertThat(ran)
        .startsWith("hog", "flood 0", "other", "due first", "flood 1", "due second", "flood 2");
  }

  @Test
  void limitCountsEachDimensionsUndeliveredJobsHoweverFastTheyEnd() {
    start(threads(1).jobQueueLimit(1).jobsDueAfter(1));
    in("a", dim -> dim.startJob(quick("a"), this::hear));
    in("b", dim -> dim.startJob(quick("b"), this::hear));
    awaitRan("a", "b");

    assertThatThrownBy(() -> in("a", dim -> dim.startJob(quick("more"), this::hear)))
        .hasMessageContainingAll("\"a\"", "orrery.jobs.queue-limit");
    simulation.step();
    in("a", dim -> dim.startJob(quick("more"), this::hear));
  }

  @Test
  void workersHearNothingOfACommandThatFails() {
    start(threads(1).jobWorkers(1));
    JobId running = in("a", dim -> dim.startJob(blocked("running"), this::hear));
    awaitRan("running");

    assertThatThrownBy(
            () ->
                in(
                    "a",
                    dim -> {
                      dim.startJob(quick("never"), this::hear);
                      dim.cancelJob(running);
                      throw new IllegalStateException("no");
                    }))
        .hasMessage("no");
    in("a", dim -> dim.startJob(quick("last"), this::hear));
    gate.countDown();
    simulation.drain();

    assertThat(ran).containsExactly("running", "last");
    assertThat(heard).containsExactly("running", "last");
  }

  @Test
  void removedDimensionsJobsEndAsCancelled() {
    start(threads(1).jobWorkers(1));
    in("b", dim -> dim.startJob(quick("finished"), this::hear));
    in("b", dim -> dim.startJob(1, blocked("running"), this::hear));
    awaitRan("finished", "running");
    in("b", dim -> dim.startJob(quick("queued"), this::hear));

    simulation.execute(Commands.removeDimension("b", Residents.none()));
    in("a", dim -> dim.startJob(1, quick("next"), (later, outcome) -> {}));
    simulation.step();
    simulation.close();

    // The worker that the first cancel sets free may reach the queued job before the second does.
    assertThat(ran)
        .filteredOn(name -> !name.endsWith("queued"))
        .containsExactly("finished", "running", "running was cancelled", "next");
    assertThat(heard).isEmpty();
    assertThat(ended)
        .map(event -> event.dimension().orElseThrow() + " " + event.value().status())
        .containsExactly("b CANCELLED", "b CANCELLED", "b CANCELLED", "a DONE");
  }

  @Test
  void teleportFromACallbackArrivesOnce() {
    start(threads(2));
    EntityId id = in("a", dim -> dim.spawn(WALKER).id());
    in(
        "a",
        dim ->
            dim.startJob(
                quick("b"), (later, way) -> later.find(id).orElseThrow().teleportTo(way.result())));

    simulation.runUntil(
        world -> {
          assertThat(world.count(WALKER)).isEqualTo(1);
          return world.pendingJobs() == 0;
        });

    assertThat(simulation.snapshot().dimension("b").find(id)).isPresent();
  }

  @Test
  void quarantinedDimensionsDueJobHoldsNoTickUntilItIsResumed() {
    start(threads(2).onFailure(FailurePolicy.QUARANTINE).jobWorkers(2));
    in("a", dim -> dim.startJob(1, quick("bad"), (later, outcome) -> later.scores("none")));
    in("a", dim -> dim.startJob(1, quick("same batch"), this::hear));
    in("a", dim -> dim.startJob(2, blocked("overdue"), this::hear));

    simulation.step(5);
    simulation.drain();
    assertThat(heard).isEmpty();
    simulation.execute(Commands.endQuarantine("a"));
    gate.countDown();
    simulation.step();

    assertThat(heard).containsExactly("same batch", "overdue");
  }

  private static int recurse(int depth) {
    return depth < 0 ? 0 : recurse(depth + 1) + 1;
  }

  @Test
  void errorInAJobIsLoggedAndTheSameWorkerGoesOn() {
    try (CapturedLog log = new CapturedLog()) {
      start(threads(1).jobWorkers(1));
      in("a", dim -> dim.startJob(context -> "depth " + recurse(0), this::hear));
      in(
          "a",
          dim -> dim.startJob(context -> "size " + new long[Integer.MAX_VALUE].length, this::hear));
      in("a", dim -> dim.startJob(quick("fine"), this::hear));

      simulation.drain();

      assertThat(heard)
          .containsExactly("java.lang.StackOverflowError", "java.lang.OutOfMemoryError", "fine");
      assertThat(log.lines).anyMatch(line -> line.endsWith("job 0:1 of dimension \"a\" failed"));
    }
  }

  @Test
  void tenThousandJobsWithCancelsFailuresAndACloseEachEndOnce() {
    start(threads(2).jobWorkers(4).onFailure(FailurePolicy.QUARANTINE));
    Random random = new Random(1);
    List<JobId> started = new ArrayList<>();
    Set<JobId> cancelled = new HashSet<>();
    AtomicInteger callbacks = new AtomicInteger();
    simulation.resume();

    for (int round = 0; round < 100; round++) {
      in(
          round % 2 == 0 ? "a" : "b",
          dim -> {
            for (int i = 0; i < 100; i++) {
              int divisor = random.nextInt(100);
              Job<Integer> job = context -> 1 / divisor;
              BiConsumer<Dimension, Outcome<Integer>> count =
                  (later, outcome) -> callbacks.incrementAndGet();
              started.add(
                  i % 3 == 0
                      ? dim.startJob(i % 2 == 0 ? 2 : Long.MAX_VALUE, job, count)
                      : dim.startJob(job, count));
              JobId victim = started.get(random.nextInt(started.size()));
              if (dim.cancelJob(victim)) {
                cancelled.add(victim);
              }
            }
            return null;
          });
    }
    await().until(() -> ended.stream().anyMatch(event -> event.value().status() == FAILED));
    simulation.close();

    Map<JobId, Event.JobEnded> byId =
        ended.stream().map(Event::value).collect(Collectors.toMap(Event.JobEnded::job, end -> end));
    assertThat(byId.keySet()).isEqualTo(Set.copyOf(started)).hasSize(10_000);
    assertThat(cancelled).isNotEmpty().allMatch(id -> byId.get(id).status() == CANCELLED);
    assertThat(byId.values())
        .map(Event.JobEnded::status)
        .contains(DONE)
        .filteredOn(status -> status != CANCELLED)
        .hasSize(callbacks.get());
  }

  @Test
  void closeGivesUpOnAJobThatIgnoresItsInterruptAndNamesIt() {
    try (CapturedLog log = new CapturedLog()) {
      start(threads(1).closeTimeout(Duration.ofSeconds(1)));
      in(
          "a",
          dim ->
              dim.startJob(
                  context -> {
                    ran.add("deaf");
                    waitAt(gate);
                    return "";
                  },
                  this::hear));
      awaitRan("deaf");

      simulation.close();

      assertThat(log.lines)
          .anyMatch(line -> line.contains("closed with job 0:1 of dimension \"a\" still running"));
    }
  }

  @Test
  void failureOfTheSimulationStopsItsJobs() {
    start(threads(1).jobWorkers(2));
    in("a", dim -> dim.startJob(blocked("running"), this::hear));
    in("b", dim -> dim.startJob(1, quick("bad"), (later, outcome) -> later.scores("none")));
    awaitRan("running");

    assertThatThrownBy(simulation::step).isInstanceOf(HookException.class);

    awaitRan("running was cancelled");
  }
}
