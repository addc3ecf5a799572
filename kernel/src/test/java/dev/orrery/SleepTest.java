package dev.orrery;

import static dev.orrery.Worlds.N;
import static dev.orrery.Worlds.ROCK;
import static dev.orrery.Worlds.WALKER;
import static dev.orrery.Worlds.X;
import static dev.orrery.Worlds.after;
import static dev.orrery.Worlds.walkers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Worlds.Note;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SleepTest {
  private static final Kind CALLER = Kind.of("caller", N);

  /** What ran in the dimension "bed", which goes to sleep in each of its ticks. */
  private final List<String> log = new ArrayList<>();

  record Sum(int a) implements Job<Integer> {
    @Override
    public Integer run(JobContext context) {
      return a;
    }
  }

  private void note(Dimension dim, String what) {
    log.add(what + " " + dim.tick());
  }

  private LocalSimulation start(Consumer<Dimension> createBed, Consumer<Dimension> tickOfYard) {
    return LocalSimulation.start(
        Worlds.model()
            .kinds(CALLER)
            .addressable(CALLER)
            .onEntityMessage(Note.class, (dim, entity, note) -> note(dim, "mail"))
            .onEntityTimer(Note.class, (dim, entity, note) -> note(dim, "alarm"))
            .dimension(
                "bed",
                d ->
                    d.onCreate(createBed)
                        .onTick(Dimension::sleep)
                        .onTick(dim -> note(dim, "tick"))
                        .onMessage(Note.class, (dim, note) -> note(dim, "message"))
                        .onTimer(Note.class, (dim, note) -> note(dim, "timer"))
                        .onJob(Sum.class, (dim, job, outcome) -> note(dim, "job"))
                        .onArrival((dim, entity, source) -> note(dim, "arrival")))
            .dimension("yard", d -> d.onTick(tickOfYard))
            .build());
  }

  private static Consumer<Dimension> inTick(int tick, Consumer<Dimension> hook) {
    return dim -> {
      if (dim.tick() == tick) {
        hook.accept(dim);
      }
    };
  }

  @Test
  void sleeperFinishesItsTickAndHasNoMore() {
    Snapshot end = after(start(dim -> {}, dim -> {}), 10);

    assertThat(log).containsExactly("tick 1");
    assertThat(end.dimension("bed").isAsleep()).isTrue();
    assertThat(end.dimension("yard").isAsleep()).isFalse();
  }

  @Test
  void messageTimerAndJobEachWakeItForTheirTick() {
    Consumer<Dimension> create =
        dim -> {
          dim.sleep();
          dim.setTimer(7, new Note(""));
          dim.spawn(ROCK).setTimer(9, new Note(""));
          dim.startJob(12, new Sum(1));
        };

    start(create, inTick(3, dim -> dim.send("bed", new Note("")))).step(20);

    assertThat(log)
        .containsExactly(
            "message 4", "tick 4", "timer 7", "tick 7", "alarm 9", "tick 9", "job 12", "tick 12");
  }

  @Test
  void travellerWakesItAndBringsItsTimers() {
    Consumer<Dimension> send =
        dim -> {
          Entity rock = dim.spawn(ROCK);
          rock.setTimer(5, new Note(""));
          rock.teleportTo("bed");
        };

    start(Dimension::sleep, inTick(3, send)).step(20);

    assertThat(log).containsExactly("arrival 3", "tick 4", "alarm 8", "tick 8");
  }

  @Test
  void hostWakesItByMailOrByWorkThatSucceeds() {
    LocalSimulation world = start(dim -> dim.spawn(CALLER), dim -> {});
    EntityId caller = after(world, 3).dimension("bed").all(CALLER).iterator().next().id();

    world.send(caller, new Note(""));
    world.step(3);
    assertThatThrownBy(() -> world.executeLocal(all -> all.in("bed", dim -> 1 / dim.count(ROCK))))
        .hasMessageContaining("by zero");
    world.step(3);
    world.executeLocal(all -> all.in("bed", dim -> dim.count(ROCK)));
    world.step(3);

    assertThat(log).containsExactly("tick 1", "mail 4", "tick 4", "tick 10");
  }

  @Test
  void intentLeavesASleeperWithoutWakingIt() {
    Snapshot end =
        after(
            start(
                ((Consumer<Dimension>) Dimension::sleep)
                    .andThen(dim -> dim.spawn(ROCK).teleportTo("yard")),
                dim -> {}),
            3);

    assertThat(end.dimension("yard").count(ROCK)).isOne();
    assertThat(log).isEmpty();
  }

  @Test
  void forkSleepsOnUntilItsTimer() {
    Snapshot early = after(start(dim -> dim.setTimer(9, new Note("")), dim -> {}), 4);

    LocalSimulation.start(early).step(10);

    assertThat(log).containsExactly("tick 1", "timer 9", "tick 9");
  }

  /** Walkers wander among rooms for a while, and ring for more. An empty room has nothing to do. */
  private static Model rooms(boolean sleeps) {
    Consumer<Dimension> tick =
        dim -> {
          RandomStream random = dim.random("ways");
          for (Entity walker : dim.all(WALKER)) {
            String room = "room" + random.nextInt(30);
            if (walker.add(N, 1) > 6) {
              walker.remove();
              dim.send(room, new Note("ring"));
            } else if (random.chance(0.5)) {
              walker.teleportTo(room);
            }
          }
          if (sleeps && dim.count(WALKER) == 0) {
            dim.sleep();
          }
        };
    Model.Builder model =
        Worlds.model()
            .objectives("visits")
            .dimensionType(
                "room",
                d ->
                    d.onCreate(dim -> walkers(dim, dim.random("r").chance(0.2) ? 1 : 0))
                        .onTick(tick)
                        .onMessage(
                            Note.class,
                            (dim, note) -> dim.setTimer(1 + dim.random("r").nextInt(9), note))
                        .onTimer(Note.class, (dim, note) -> dim.spawn(WALKER))
                        .admit(
                            (dim, walker, from) ->
                                dim.random("door").chance(0.8)
                                    ? Admission.ADMIT
                                    : Admission.refuse("no"))
                        .onArrival(
                            (dim, walker, from) -> {
                              dim.scores("visits").add("all", 1);
                              walker.set(
                                  X,
                                  dim.random("r").nextDouble() + dim.scores("visits").get("all"));
                            }));
    IntStream.range(0, 30).forEach(i -> model.dimension("room" + i, "room"));
    return model.build();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void sleepingWithNothingToDoLeavesTheResultAsItIs(long seed) {
    LocalSimulation awake = LocalSimulation.start(rooms(false), seed);
    LocalSimulation drowsy = LocalSimulation.start(rooms(true), seed);

    for (int tick = 0; tick < 100; tick++) {
      assertThat(after(drowsy, 1).stateHash()).isEqualTo(after(awake, 1).stateHash());
    }
    assertThat(drowsy.snapshot().dimensions().stream().filter(DimensionView::isAsleep))
        .hasSizeGreaterThan(15);
    assertThat(drowsy.snapshot().scores("visits").get("all")).isGreaterThan(20);
  }
}
