package dev.orrery;

import static dev.orrery.Worlds.N;
import static dev.orrery.Worlds.WALKER;
import static dev.orrery.Worlds.after;
import static dev.orrery.Worlds.model;
import static dev.orrery.Worlds.numbered;
import static dev.orrery.Worlds.numbers;
import static dev.orrery.Worlds.script;
import static dev.orrery.Worlds.walker;
import static dev.orrery.Worlds.walkers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class DimensionsComeAndGoTest {
  record Difficulty(int level) {}

  private final List<String> calls = new ArrayList<>();

  private Model.Builder dungeons(Consumer<Dimension> town) {
    return model()
        .dimensionType(
            "dungeon",
            d ->
                d.onCreate(Difficulty.class, (dim, difficulty) -> walkers(dim, difficulty.level()))
                    .onCreate(dim -> calls.add("create " + dim.count(WALKER)))
                    .onStart(dim -> calls.add("start"))
                    .onTick(dim -> calls.add("tick " + dim.tick()))
                    .onStop(dim -> calls.add("stop " + dim.count(WALKER))))
        .dimension(
            "town",
            d ->
                d.onTick(town)
                    .onReturn((dim, walker, refusal) -> calls.add(refusal.cause().name())))
        .dimension("shut", d -> d.admit((dim, walker, source) -> Admission.refuse("no")));
  }

  private static Command<Void> addCrypt(int level) {
    return Commands.addDimension("crypt", "dungeon", new Difficulty(level));
  }

  @Test
  void addedDimensionIsCreatedWithItsValueAndTicksFromTheNextTick() {
    LocalSimulation world =
        LocalSimulation.start(dungeons(script(dim -> dim.submit(addCrypt(2)))).build());

    world.step(2);
    world.execute(Commands.removeDimension("crypt", Residents.moveTo("town")));
    Snapshot end = after(world, 1);

    assertThat(calls).containsExactly("create 2", "start", "tick 2", "stop 0");
    assertThat(end.dimensions()).extracting(DimensionView::name).containsExactly("town", "shut");
    assertThat(numbers(end.dimension("town"))).containsExactly(0, 1);
  }

  @Test
  void nameMayBeUsedAgainButNeverAnOrdinalEvenAfterASnapshot() {
    LocalSimulation world = LocalSimulation.start(dungeons(dim -> {}).build());
    world.execute(addCrypt(1));
    Snapshot first = world.snapshot();
    world.execute(Commands.removeDimension("crypt", Residents.discard()));

    LocalSimulation fork = LocalSimulation.start(world.snapshot());
    fork.execute(addCrypt(1));

    assertThat(numbered(first.dimension("crypt"), 0).id()).hasToString("2:1");
    assertThat(numbered(fork.snapshot().dimension("crypt"), 0).id()).hasToString("3:1");
  }

  @Test
  void dimensionWithResidentsStaysUnlessTheCommandSaysWhatBecomesOfThem() {
    LocalSimulation world =
        LocalSimulation.start(
            dungeons(dim -> {}).dimension("crypt", "dungeon", new Difficulty(2)).build());
    String hash = world.snapshot().stateHash();

    Map.of(
            Residents.none(), "say what becomes of them",
            Residents.moveTo("shut"), "\"shut\" turned them back: no",
            Residents.moveTo("crypt"), "they came back")
        .forEach(
            (residents, why) ->
                assertThatThrownBy(
                        () -> world.execute(Commands.removeDimension("crypt", residents)))
                    .hasMessageContainingAll("dimension \"crypt\" still has 2 residents", why));

    assertThat(world.snapshot().stateHash()).isEqualTo(hash);
  }

  @Test
  void travellerBoundForARemovedDimensionReturns() {
    LocalSimulation world =
        LocalSimulation.start(
            model()
                .dimension(
                    "gate",
                    d ->
                        d.onCreate(dim -> walker(dim, 7).teleportTo("crypt"))
                            .onReturn((dim, walker, refusal) -> calls.add(refusal.cause().name())))
                .dimension("crypt", d -> {})
                .build());

    world.execute(Commands.removeDimension("crypt", Residents.none()));

    assertThat(numbers(after(world, 1).dimension("gate"))).containsExactly(7);
    assertThat(calls).containsExactly("MISSING");
  }

  @Test
  void dimensionMayRemoveItselfAndItsLaterCommandsStillRun() {
    Snapshot end =
        after(
            model()
                .shared(N)
                .dimension(
                    "a",
                    d ->
                        d.onOutcome((dim, command, outcome) -> calls.add("told"))
                            .onTick(
                                dim -> {
                                  dim.submit(Commands.removeDimension("a", Residents.none()));
                                  dim.submit(Commands.set(N, 5));
                                })),
            2);

    assertThat(end.dimensions()).isEmpty();
    assertThat(end.shared().get(N)).isEqualTo(5);
    assertThat(calls).isEmpty();
  }

  @Test
  void startAndStopHooksStayPairedWhenTheCommandFails() {
    LocalSimulation world = LocalSimulation.start(dungeons(dim -> {}).build());
    Function<Command<Void>, Throwable> thenFail =
        command -> catchThrowable(() -> world.executeLocal(w -> w.run(command).hashCode()));

    assertThat(thenFail.apply(addCrypt(1))).isInstanceOf(OutcomeException.class);
    world.execute(addCrypt(0));
    assertThat(thenFail.apply(Commands.removeDimension("crypt", Residents.none())))
        .isInstanceOf(OutcomeException.class);
    world.close();

    assertThat(calls)
        .containsExactly(
            "create 1", "start", "stop 1", "create 0", "start", "stop 0", "start", "stop 0");
  }

  @Test
  void startAndStopHooksStayPairedAcrossAttempts() {
    LocalSimulation world =
        LocalSimulation.start(dungeons(dim -> {}).commands(ThenFail.class).build());

    assertThatThrownBy(
            () ->
                world.executeLocal(
                    w -> {
                      w.attempt(addCrypt(0));
                      w.attempt(new ThenFail(Commands.removeDimension("crypt", Residents.none())));
                      throw new IllegalStateException("with " + w.dimensionNames());
                    }))
        .hasMessage("with [town, shut, crypt]");

    assertThat(calls).containsExactly("create 0", "start", "stop 0", "start", "stop 0");
  }

  record ThenFail(Command<?> command) implements Command<Void> {
    @Override
    public Void run(World world) {
      world.run(command);
      throw new IllegalStateException("no");
    }
  }

  @Test
  void moveThatLeavesResidentsFailsTheCommandEvenIfItIsCaught() {
    LocalSimulation world =
        LocalSimulation.start(
            dungeons(dim -> {})
                .dimension("crypt", "dungeon", new Difficulty(2))
                .dimension(
                    "inn",
                    d ->
                        d.admit(
                            (dim, walker, source) ->
                                dim.count(WALKER) == 0
                                    ? Admission.ADMIT
                                    : Admission.refuse("full")))
                .build());

    assertThatThrownBy(
            () ->
                world.executeLocal(
                    w -> catchThrowable(() -> w.removeDimension("crypt", Residents.moveTo("inn")))))
        .hasMessageContaining("still has 1 resident;");

    assertThat(numbers(world.snapshot().dimension("crypt"))).containsExactly(0, 1);
  }

  @Test
  void dimensionsThatComeAndGoAtClosingNeitherStartNorStopAgain() {
    LocalSimulation world =
        LocalSimulation.start(
            dungeons(dim -> {})
                .dimension("old", "dungeon", new Difficulty(0))
                .dimension(
                    "janitor",
                    d ->
                        d.onStop(
                            dim -> {
                              dim.submit(Commands.removeDimension("old", Residents.none()));
                              dim.submit(addCrypt(1));
                            }))
                .build());

    world.close();

    assertThat(calls).containsExactly("create 0", "start", "stop 0", "create 1");
    assertThat(world.snapshot().dimensions())
        .extracting(DimensionView::name)
        .contains("crypt")
        .doesNotContain("old");
  }

  @Test
  void dimensionThatWasInQuarantineInTheSnapshotStartsWhenItIsResumed() {
    Model model =
        model()
            .dimension(
                "a",
                d -> d.onStart(dim -> calls.add("start")).onTick(dim -> Objects.checkIndex(0, 0)))
            .build();
    LocalSimulation world = LocalSimulation.start(model, 1, FailurePolicy.QUARANTINE);
    LocalSimulation fork = LocalSimulation.start(after(world, 1));
    world.execute(Commands.endQuarantine("a"));
    assertThat(calls).containsExactly("start");

    fork.execute(Commands.endQuarantine("a"));

    assertThat(calls).containsExactly("start", "start");
  }

  @Test
  void badNameTypeOrValueIsNamed() {
    LocalSimulation world = LocalSimulation.start(dungeons(dim -> {}).build());

    Map.of(
            Commands.addDimension("town", "town"),
            "there is already a dimension \"town\"",
            Commands.addDimension(" ", "town"),
            "the name of a dimension is blank",
            Commands.addDimension("x", "dungon"),
            "there is no dimension type \"dungon\"; there are \"dungeon\", \"town\", \"shut\"",
            Commands.addDimension("x", "dungeon"),
            "was given no value, but its type \"dungeon\" is created with \"Difficulty\"",
            Commands.addDimension("x", "town", new Difficulty(1)),
            "was given a Difficulty, but its type \"town\" is created with none",
            Commands.removeDimension("shut", Residents.moveTo("twon")),
            "there is no dimension \"twon\"",
            Commands.removeDimension("x", Residents.none()),
            "there is no dimension \"x\"")
        .forEach(
            (command, message) ->
                assertThatThrownBy(() -> world.execute(command)).hasMessageContaining(message));
  }
}
