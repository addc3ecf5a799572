package dev.orrery;

import static dev.orrery.Worlds.N;
import static dev.orrery.Worlds.ROCK;
import static dev.orrery.Worlds.after;
import static dev.orrery.Worlds.model;
import static dev.orrery.Worlds.numbers;
import static dev.orrery.Worlds.script;
import static dev.orrery.Worlds.walker;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.orrery.Worlds.Note;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CommandsTest {
  private static final ValueField<String> WEATHER = Field.ofValue("weather", String.class, "clear");
  private static final LongField TIME = Field.ofLong("time");
  private static final ListField<String> LOG = Field.ofList("log", String.class);

  record SetWeather(String weather, boolean breaks) implements Command<String> {
    @Override
    public String run(World world) {
      String before = world.shared().get(WEATHER);
      world.shared().set(WEATHER, weather);
      if (breaks) {
        world.shared().set(TIME, 6000);
        throw new IllegalStateException("the sky is stuck");
      }
      return before;
    }
  }

  record Log(String text) implements Command<Void> {
    @Override
    public Void run(World world) {
      world.shared().get(LOG).add(text + world.tick());
      return null;
    }
  }

  record Bump(EntityId entity) implements Command.OnEntity<String> {
    @Override
    public String runOn(Dimension dim, Entity found) {
      return dim.name() + found.add(N, 1);
    }
  }

  record Spawn(String dimension) implements Command.InDimension<EntityId> {
    @Override
    public EntityId runIn(Dimension dim) {
      dim.submit(new Log("spawned"));
      return walker(dim, 0).id();
    }
  }

  record Later(long delay, Command<?> command) implements Command<TimerId> {
    @Override
    public TimerId run(World world) {
      return world.setTimer(delay, command);
    }
  }

  private static Model.Builder commanded() {
    return model()
        .shared(WEATHER, TIME, LOG)
        .commands(SetWeather.class, Log.class, Bump.class, Spawn.class, Later.class);
  }

  @Test
  void commandThatThrowsLeavesNoTraceAndOnlyItsDimensionIsTold() {
    List<String> told = new ArrayList<>();
    Model.Builder model = commanded();
    for (SetWeather command :
        List.of(
            new SetWeather("rain", false),
            new SetWeather("snow", true),
            new SetWeather("fog", false))) {
      model.dimension(
          command.weather(),
          d ->
              d.onTick(script(dim -> dim.submit(command)))
                  .onOutcome(
                      SetWeather.class,
                      (dim, asked, outcome) ->
                          told.add(dim.tick() + " " + asked.weather() + " " + outcome)));
    }

    Snapshot end = after(model, 2);

    assertThat(end.shared().get(WEATHER)).isEqualTo("fog");
    assertThat(end.shared().get(TIME)).isZero();
    assertThat(told)
        .containsExactly(
            "2 rain DONE: clear", "2 snow FAILED: the sky is stuck", "2 fog DONE: rain");
  }

  @Test
  void dimensionsCommandsComeFirstThenTheTimersThenTheHosts() {
    AtomicReference<LocalSimulation> self = new AtomicReference<>();
    self.set(
        LocalSimulation.start(
            commanded()
                .dimension(
                    "a",
                    d ->
                        d.onCreate(dim -> dim.submit(new Log("create")))
                            .onTick(dim -> self.get().submit(new Log("host")))
                            .onTick(dim -> dim.submit(new Log("a")))
                            .onArrival((dim, walker) -> dim.submit(new Log("arrival")))
                            .onStop(dim -> dim.submit(new Log("stop"))))
                .dimension(
                    "b",
                    d ->
                        d.onTick(dim -> dim.submit(new Log("b")))
                            .onTick(dim -> walker(dim, 0).teleportTo("a")))
                .build()));
    self.get().execute(new Later(1, new Log("timer")));
    self.get().execute(new Spawn("a"));

    self.get().step();
    self.get().close();

    assertThat(self.get().snapshot().shared().get(LOG))
        .containsExactly("create0", "spawned1", "a1", "b1", "arrival1", "timer1", "host1", "stop1");
  }

  @Test
  void commandFindsAnEntityAndMovesItWithinItself() {
    LocalSimulation world =
        LocalSimulation.start(
            commanded()
                .dimension("a", d -> {})
                .dimension("b", d -> d.onArrival((dim, walker) -> walker.add(N, 10)))
                .dimension("shut", d -> d.admit((dim, walker, source) -> Admission.refuse("no")))
                .build());
    EntityId id = world.execute(new Spawn("a"));

    List<Object> steps =
        world.executeLocal(
            w ->
                List.of(
                    w.teleport(id, "b"),
                    w.run(new Bump(id)),
                    w.teleport(id, "shut").orElseThrow().reason(),
                    w.locate(id),
                    w.locate(new EntityId(99))));

    assertThat(steps)
        .containsExactly(Optional.empty(), "b11", "no", Optional.of("b"), Optional.empty());
    assertThatThrownBy(() -> world.execute(Commands.teleport(id, "shut")))
        .hasMessage("entity 0:1 cannot go to \"shut\": no");
    assertThatThrownBy(() -> world.execute(new Bump(new EntityId(99))))
        .hasMessage("there is no entity 0:99 in the world");
    assertThat(numbers(world.snapshot().dimension("b"))).containsExactly(11);
  }

  @Test
  void teleportInACommandsArrivalHookWaitsForTheNextTick() {
    LocalSimulation world =
        LocalSimulation.start(
            commanded()
                .dimension("a", d -> {})
                .dimension("b", d -> d.onArrival((dim, walker) -> walker.teleportTo("a")))
                .build());

    world.executeLocal(
        w ->
            w.in(
                "a",
                dim -> {
                  walker(dim, 7).teleportTo("b");
                  return null;
                }));

    assertThat(numbers(world.snapshot().dimension("b"))).containsExactly(7);
    assertThat(numbers(after(world, 1).dimension("a"))).containsExactly(7);
  }

  @Test
  void worldAndAllFromItAreDeadAfterTheCommand() {
    LocalSimulation world =
        LocalSimulation.start(commanded().objectives("o").dimension("a", d -> {}).build());

    List<Runnable> uses =
        world.executeLocal(
            w -> {
              Fields shared = w.shared();
              Scores scores = w.scores("o");
              Entity walker = w.in("a", dim -> walker(dim, 0));
              return List.of(
                  () -> w.addObjective("p"),
                  w::shared,
                  () -> w.run(new Log("late")),
                  () -> shared.set(TIME, 1),
                  () -> scores.add("x", 1),
                  () -> walker.set(N, 1));
            });
    String hash = world.snapshot().stateHash();

    assertThat(uses)
        .allSatisfy(
            use ->
                assertThatThrownBy(use::run)
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("belongs to command executeLocal"));
    assertThat(world.snapshot().stateHash()).isEqualTo(hash);
  }

  @Test
  void worldCannotBeUsedFromInsideADimensionOrAnotherThread() {
    LocalSimulation world = LocalSimulation.start(commanded().dimension("a", d -> {}).build());

    assertThatThrownBy(() -> world.executeLocal(w -> w.in("a", dim -> w.dimensionNames())))
        .hasMessageContaining("was used inside command executeLocal of dimension \"a\"");
    assertThatThrownBy(
            () ->
                world.executeLocal(
                    w ->
                        CompletableFuture.supplyAsync(
                                w::dimensionNames, work -> new Thread(work, "other").start())
                            .join()))
        .hasMessageContaining("thread \"other\" used it");
  }

  @Test
  void repeatingTimerOutlivesItsFailuresUntilItIsCancelled() {
    LocalSimulation world = LocalSimulation.start(commanded().build());
    List<Long> failures = new ArrayList<>();
    world.listen(Event.CommandFailed.class, event -> failures.add(event.tick()));
    TimerId timer =
        world.executeLocal(w -> w.setRepeatingTimer(2, 3, new SetWeather("snow", true)));

    world.step(9);
    boolean cancelled = world.executeLocal(w -> w.cancelTimer(timer));
    world.step(9);

    assertThat(cancelled).isTrue();
    assertThat(failures).containsExactly(2L, 5L, 8L);
  }

  @Test
  void waitingCommandsTimersAndOutcomesAreInASnapshotAndItsHash() {
    Model model =
        commanded()
            .dimension(
                "a",
                d ->
                    d.onTick(script(dim -> dim.submit(Commands.set(TIME, 3))))
                        .onOutcome(
                            (dim, command, outcome) -> walker(dim, outcome.succeeded() ? 1 : -1)))
            .build();
    LocalSimulation world = LocalSimulation.start(model);
    Set<String> hashes = new HashSet<>(List.of(after(world, 1).stateHash()));
    world.execute(new Later(2, new Log("timer")));
    hashes.add(world.snapshot().stateHash());
    world.executeLocal(
        w ->
            w.in(
                "a",
                dim -> {
                  dim.submit(new Log("waited"));
                  return null;
                }));
    hashes.add(world.snapshot().stateHash());

    Snapshot fork = after(LocalSimulation.start(world.snapshot()), 3);

    assertThat(hashes).hasSize(3);
    assertThat(fork.shared().get(LOG)).containsExactly("waited2", "timer3");
    assertThat(numbers(fork.dimension("a"))).containsExactly(1, 1);
    assertThat(after(world, 3).stateHash()).isEqualTo(fork.stateHash());
  }

  @Test
  void eachCommandDrawsAfreshAndOneThatFailsShiftsNone() {
    Function<LocalWorld, Long> draw = w -> w.random("r").nextLong();
    LocalSimulation plain = LocalSimulation.start(commanded().build());
    LocalSimulation disturbed = LocalSimulation.start(commanded().build());
    assertThatThrownBy(() -> disturbed.executeLocal(draw.andThen(n -> n / 0)))
        .hasMessageContaining("ArithmeticException");
    disturbed.execute(new Log("no draw"));

    long first = plain.executeLocal(draw);

    assertThat(disturbed.executeLocal(draw)).isEqualTo(first);
    assertThat(plain.executeLocal(draw)).isNotEqualTo(first);
  }

  record Stray() implements Command<Void> {
    @Override
    public Void run(World world) {
      return null;
    }
  }

  record Leaky() implements Command.InDimension<Entity> {
    @Override
    public String dimension() {
      return "a";
    }

    @Override
    public Entity runIn(Dimension dim) {
      return dim.spawn(ROCK);
    }
  }

  @Test
  void onlyListedRecordsOfValuesAreCommands() {
    LocalSimulation world = LocalSimulation.start(commanded().build());

    assertThatThrownBy(() -> world.submit(new Stray()))
        .hasMessageContaining("command Stray is not in the model");
    assertThatThrownBy(() -> world.submit(w -> 1)).hasMessageContaining("executeLocal");
    assertThatThrownBy(() -> world.execute(new Later(1, w -> 1)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("executeLocal");
    assertThatThrownBy(() -> model().commands(Note.class))
        .hasMessageContaining("implements Command");
    assertThatThrownBy(() -> model().commands(Leaky.class))
        .hasMessageContaining("cannot hold the answer of Leaky");
    assertThatThrownBy(
            () -> model().dimension("a", d -> d.onOutcome(Stray.class, (dim, c, o) -> {})).build())
        .hasMessageContaining("onOutcome(Stray) is for a command that is not in the model");
  }

  @Test
  void commandsNestOnlySoDeep() {
    LocalSimulation world = LocalSimulation.start(commanded().build());
    List<Command<?>> nested =
        Stream.<Command<?>>iterate(new Log("x"), inner -> new Later(1, inner)).limit(65).toList();

    assertThat(world.execute(nested.get(63))).isInstanceOf(TimerId.class);
    assertThatThrownBy(() -> world.execute(nested.get(64))).hasMessageContaining("at most 64 deep");
  }

  @Test
  void partThatThrowsFailsTheWholeCommandEvenIfItIsCaught() {
    LocalSimulation world = LocalSimulation.start(commanded().build());

    assertThatThrownBy(
            () ->
                world.executeLocal(w -> catchThrowable(() -> w.run(new SetWeather("snow", true)))))
        .hasMessage("the sky is stuck");

    assertThat(world.snapshot().shared().get(WEATHER)).isEqualTo("clear");
  }

  record Divide(int by) implements Command<Integer> {
    @Override
    public Integer run(World world) {
      return 1 / by;
    }
  }

  @Test
  void hookIsToldOnlyTheClassOfAnExceptionWhoseWordsTheJvmMayDrop() {
    List<String> reasons = new ArrayList<>();

    after(
        model()
            .commands(Divide.class)
            .dimension(
                "a",
                d ->
                    d.onTick(dim -> dim.submit(new Divide(0)))
                        .onOutcome((dim, command, outcome) -> reasons.add(outcome.reason()))),
        2);

    assertThat(reasons).containsExactly("java.lang.ArithmeticException");
  }

  @Test
  void eachSortOfPostHasItsLimit() {
    Command<Void> command = new Log("x");
    Note note = new Note("x");
    Map<String, Consumer<Dimension>> posts =
        Map.of("commands", dim -> dim.submit(command), "events", dim -> dim.emit(note));
    posts.forEach(
        (sort, post) -> {
          AtomicInteger made = new AtomicInteger();
          Model.Builder model =
              commanded()
                  .events(Note.class)
                  .dimension(
                      "a",
                      d ->
                          d.onTick(
                              dim -> {
                                while (true) {
                                  post.accept(dim);
                                  made.incrementAndGet();
                                }
                              }));

          assertThatThrownBy(() -> after(model, 1)).hasMessageContaining("at most 1000000 " + sort);
          assertThat(made).hasValue(1_000_000);
        });
    LocalSimulation world = LocalSimulation.start(commanded().events(Note.class).build());
    assertThatThrownBy(
            () ->
                world.executeLocal(
                    w -> {
                      IntStream.rangeClosed(0, 1_000_000).forEach(n -> w.emit(note));
                      return null;
                    }))
        .hasMessageContaining("at most 1000000 messages, events and commands");
  }

  record Forever() implements Command<Void> {
    @Override
    public Void run(World world) {
      world.scores("o").add("depth", 1);
      return world.run(this);
    }
  }

  @Test
  void commandThatRunsItselfForEverFailsAlone() {
    LocalSimulation world =
        LocalSimulation.start(model().objectives("o").commands(Forever.class).build());

    assertThatThrownBy(() -> world.execute(new Forever())).hasMessageContaining("at most 64 deep");

    assertThat(after(world, 1).scores("o").size()).isZero();
  }

  @Test
  void commandResumesAQuarantinedDimensionWithItsInbox() {
    List<String> heard = new ArrayList<>();
    LocalSimulation world =
        LocalSimulation.start(
            commanded()
                .dimension(
                    "a",
                    d ->
                        d.variables(N)
                            .onMessage(
                                Note.class, (dim, note) -> heard.add(note.text() + dim.tick()))
                            .onTick(dim -> Objects.checkIndex(0, dim.variables().get(N))))
                .dimension(
                    "b", d -> d.onTick(script(dim -> {}, dim -> dim.send("a", new Note("hi")))))
                .build(),
            1,
            FailurePolicy.QUARANTINE);
    world.step(4);

    boolean resumed =
        world.executeLocal(
            w -> w.in("a", dim -> dim.variables().add(N, 1)) == 1 && w.endQuarantine("a"));

    assertThat(resumed).isTrue();
    assertThat(after(world, 1).dimension("a").quarantineReason()).isEmpty();
    assertThat(heard).containsExactly("hi5");
    assertThat(world.execute(Commands.endQuarantine("a"))).isFalse();
  }
}
