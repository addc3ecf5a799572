package dev.orrery;

import static dev.orrery.Worlds.ROCK;
import static dev.orrery.Worlds.WALKER;
import static dev.orrery.Worlds.model;
import static dev.orrery.Worlds.walker;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Worlds.Note;
import dev.orrery.internal.job.Extension.NoAddresseeException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostMessagesTest {
  private static final EntityId PLAYER = new EntityId(1);

  private final List<String> heard = new ArrayList<>();

  private final LocalSimulation world =
      LocalSimulation.start(
          model()
              .addressable(WALKER)
              .onEntityMessage(Note.class, this::obey)
              .dimension(
                  "a",
                  d ->
                      d.onCreate(dim -> walker(dim, 0))
                          .onCreate(dim -> dim.spawn(ROCK))
                          .onMessage(Note.class, (dim, note) -> obey(dim, null, note)))
              .dimension("b", d -> {})
              .build(),
          1,
          FailurePolicy.QUARANTINE);

  private void obey(Dimension dim, Entity entity, Note note) {
    heard.add(note.text() + " in " + dim.name() + dim.tick());
    switch (note.text()) {
      case "go" -> entity.teleportTo("b");
      case "die" -> entity.remove();
      case "petrify" -> entity.changeKind(ROCK);
      case "throw" -> throw new IllegalStateException("boom");
      case "unknown" -> {
        entity.remove();
        throw new IllegalStateException(new NoAddresseeException("nothing is called unknown"));
      }
      default -> {}
    }
  }

  private static Outcome.Status status(CompletableFuture<Outcome<Void>> future) {
    assertThat(future).isDone();
    return future.join().status();
  }

  @Test
  void messagesAreHandledInOrderInTheNextTickAndAreNoStateUntilThen() {
    String hash = world.snapshot().stateHash();
    CompletableFuture<Outcome<Void>> first = world.send(PLAYER, new Note("one"));
    world.send("a", new Note("two"));

    assertThat(world.snapshot().stateHash()).isEqualTo(hash);
    assertThat(first).isNotDone();
    world.step();

    assertThat(heard).containsExactly("one in a1", "two in a1");
    assertThat(status(first)).isEqualTo(Outcome.Status.DONE);
  }

  @Test
  void messageFollowsAnEntityThatLeftBeforeItsTurnAheadOfNewerOnes() {
    world.send(PLAYER, new Note("go"));
    CompletableFuture<Outcome<Void>> late = world.send(PLAYER, new Note("late"));
    world.step();
    assertThat(late).isNotDone();

    world.send(PLAYER, new Note("newer"));
    world.step();

    assertThat(heard).containsExactly("go in a1", "late in b2", "newer in b2");
    assertThat(status(late)).isEqualTo(Outcome.Status.DONE);
  }

  @Test
  void longQueueOfTripsIsWorkedOffOneATick() {
    List<CompletableFuture<Outcome<Void>>> trips =
        Stream.generate(() -> world.send(PLAYER, new Note("go"))).limit(150).toList();

    world.step(150);

    assertThat(trips).extracting(HostMessagesTest::status).containsOnly(Outcome.Status.DONE);
  }

  @Test
  void messageToAnEntityThatNeverStaysIsGivenUp() {
    LocalSimulation restless =
        LocalSimulation.start(
            model()
                .addressable(WALKER)
                .onEntityMessage(Note.class, this::obey)
                .dimension(
                    "a",
                    d ->
                        d.onCreate(dim -> walker(dim, 0).teleportTo("nowhere"))
                            .onReturn((dim, walker, refusal) -> walker.teleportTo("nowhere")))
                .build());
    CompletableFuture<Outcome<Void>> sent = restless.send(PLAYER, new Note("stay"));
    restless.step(99);
    assertThat(sent).isNotDone();

    restless.step();

    assertThat(status(sent)).isEqualTo(Outcome.Status.NO_ADDRESSEE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"die", "petrify"})
  void missingAddresseeIsAnOutcome(String end) {
    world.send(PLAYER, new Note(end));
    List<CompletableFuture<Outcome<Void>>> lost =
        List.of(
            world.send(PLAYER, new Note("x")),
            world.send(new EntityId(2), new Note("a rock is not addressable")),
            world.send(new EntityId(0), new Note("x")),
            world.send("nowhere", new Note("x")),
            world.send("b", new Note("it has no hook")));

    world.step(2);

    assertThat(lost).extracting(HostMessagesTest::status).containsOnly(Outcome.Status.NO_ADDRESSEE);
    assertThat(heard).hasSize(1);
  }

  @Test
  void messageWhoseHookThrowsFailsAloneAndSaysWhy() {
    CompletableFuture<Outcome<Void>> failed = world.send("a", new Note("throw"));
    CompletableFuture<Outcome<Void>> behind = world.send(PLAYER, new Note("x"));

    world.step();

    assertThat(status(failed)).isEqualTo(Outcome.Status.FAILED);
    assertThat(failed.join().reason()).isEqualTo("boom");
    assertThat(failed.join().failure()).containsInstanceOf(IllegalStateException.class);
    assertThat(status(behind)).isEqualTo(Outcome.Status.DONE);
    assertThat(world.snapshot().dimension("a").quarantineReason()).isEmpty();
  }

  @Test
  void failureOfAMessageFromADimensionIsStillTheDimensions() {
    world.executeLocal(
        all -> {
          all.send("a", new Note("throw"));
          return null;
        });
    CompletableFuture<Outcome<Void>> behind = world.send(PLAYER, new Note("x"));

    world.step(2);

    assertThat(status(behind)).isEqualTo(Outcome.Status.QUARANTINED);
  }

  @Test
  void messageThatMissedItsEntityIsTriedAgainThoughTheNextOneFails() {
    world.send(PLAYER, new Note("go"));
    CompletableFuture<Outcome<Void>> late = world.send(PLAYER, new Note("late"));
    world.send("a", new Note("throw"));

    world.step(2);

    assertThat(heard).containsExactly("go in a1", "throw in a1", "late in b2");
    assertThat(status(late)).isEqualTo(Outcome.Status.DONE);
  }

  @Test
  void hookThatHasNothingOfAMessagesNameGivesNoAddresseeAndIsUndone() {
    CompletableFuture<Outcome<Void>> unknown = world.send(PLAYER, new Note("unknown"));

    world.step();

    assertThat(status(unknown)).isEqualTo(Outcome.Status.NO_ADDRESSEE);
    assertThat(unknown.join().reason()).isEqualTo("nothing is called unknown");
    assertThat(world.snapshot().count(WALKER)).isOne();
  }

  @Test
  void closingRunsTheQueuedCommandsAndStopsTheMessages() {
    CompletableFuture<Outcome<Void>> message = world.send("a", new Note("x"));
    CompletableFuture<Outcome<Void>> command = world.submit(Commands.addObjective("o"));

    world.close();

    assertThat(status(command)).isEqualTo(Outcome.Status.DONE);
    assertThat(status(message)).isEqualTo(Outcome.Status.STOPPED);
    assertThat(status(world.submit(Commands.addObjective("p")))).isEqualTo(Outcome.Status.STOPPED);
    assertThat(world.snapshot().objectives()).containsExactly("o");
  }

  @Test
  void messageThatNoHookTakesIsRefusedAtOnce() {
    assertThatThrownBy(() -> world.send("a", PLAYER))
        .hasMessage("the model has no onMessage hook for EntityId");
    assertThatThrownBy(() -> world.send(PLAYER, PLAYER))
        .hasMessage("the model has no onEntityMessage hook for EntityId");
  }
}
