package dev.orrery;

import static dev.orrery.Worlds.after;
import static dev.orrery.Worlds.model;
import static dev.orrery.Worlds.walkers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.orrery.Worlds.Note;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventsTest {
  private static final Model MODEL =
      model()
          .events(Note.class)
          .dimension(
              "a",
              d ->
                  d.onCreate(dim -> dim.emit(new Note("born")))
                      .onTick(
                          dim -> {
                            List<Entity> three = walkers(dim, 3);
                            three.get(1).attachTo(three.get(0));
                            three.get(0).teleportTo("b");
                            three.get(2).teleportTo("nowhere");
                            dim.submit(Commands.removeObjective("o"));
                            dim.submit(Commands.addDimension("c" + dim.tick(), "b"));
                          }))
          .dimension("b", d -> d.onArrival((dim, walker) -> dim.emit(new Note("came"))))
          .build();

  private static String describe(Event<?> event) {
    return event.tick()
        + "."
        + event.sequence()
        + event.dimension().orElse("")
        + " "
        + event.value().getClass().getSimpleName();
  }

  @Test
  void eventsComeInOneOrderWithIdsThatNoListenerChanges() {
    LocalSimulation world = LocalSimulation.start(MODEL);
    LocalSimulation quiet = LocalSimulation.start(MODEL);
    List<Event<Record>> all = new ArrayList<>();
    List<String> ends = new ArrayList<>();
    world.listen(Record.class, all::add);
    quiet.listen(Event.TickEnded.class, event -> ends.add(describe(event)));

    world.step();
    quiet.step();
    world.execute(Commands.removeDimension("c1", Residents.none()));

    assertThat(all)
        .extracting(EventsTest::describe)
        .containsExactly(
            "0.0a Note",
            "1.0b Note",
            "1.1b Note",
            "1.2 Teleported",
            "1.3 Teleported",
            "1.4 Returned",
            "1.5 CommandFailed",
            "1.6 DimensionAdded",
            "1.7 TickEnded",
            "1.8 DimensionRemoved");
    assertThat(all.get(4).value()).isEqualTo(new Event.Teleported(new EntityId(2), "a", "b"));
    assertThat(ends).containsExactly("1.7 TickEnded");
  }

  @Test
  void forkGoesOnWithTheIdsOfItsSnapshot() {
    LocalSimulation fork = LocalSimulation.start(after(LocalSimulation.start(MODEL), 1));
    List<String> heard = new ArrayList<>();
    fork.listen(Record.class, event -> heard.add(describe(event)));

    fork.execute(Commands.removeDimension("c1", Residents.none()));

    assertThat(heard).containsExactly("1.8 DimensionRemoved");
  }

  @Test
  void listenerMayReadCommandAndCloseItsSimulation() {
    LocalSimulation world = LocalSimulation.start(MODEL);
    world.listen(
        Event.TickEnded.class,
        event -> {
          world.execute(Commands.addObjective("seen " + world.read(WorldView::tick)));
          if (event.tick() == 2) {
            world.close();
          }
        });

    assertThat(world.runUntil(view -> false)).isFalse();

    assertThat(world.snapshot().objectives()).containsExactly("seen 1", "seen 2");
  }

  @Test
  void listenerThatThrowsGoesOnAndOneThatCancelsDoesNot() {
    LocalSimulation world = LocalSimulation.start(MODEL);
    List<String> heard = new ArrayList<>();
    AtomicReference<Subscription> once = new AtomicReference<>();
    world.listen(
        Event.TickEnded.class, event -> Objects.checkIndex(0, heard.add("thrower") ? 0 : 1));
    once.set(
        world.listen(
            Record.class,
            event -> {
              heard.add("once");
              once.get().close();
            }));

    world.step(2);

    assertThat(heard).containsExactly("thrower", "once", "thrower");
  }

  @ParameterizedTest
  @CsvSource({"STOP, SimulationFailed", "QUARANTINE, Note Quarantined TickEnded"})
  void failureIsHeardAndAHalfDoneTickIsNot(FailurePolicy policy, String expected) {
    LocalSimulation world =
        LocalSimulation.start(
            model()
                .events(Note.class)
                .dimension("a", d -> d.onTick(dim -> dim.emit(new Note("x"))))
                .dimension("b", d -> d.onTick(dim -> dim.emit(new EntityId(1))))
                .build(),
            1,
            policy);
    List<Record> heard = new ArrayList<>();
    world.listen(Record.class, event -> heard.add(event.value()));

    catchThrowable(world::step);

    assertThat(heard)
        .extracting(value -> value.getClass().getSimpleName())
        .containsExactly(expected.split(" "));
    assertThat(heard.toString()).contains("event EntityId is not in the model");
  }

  @Test
  void listeningForAClassThatNeverComesIsRefused() {
    assertThatThrownBy(() -> LocalSimulation.start(MODEL).listen(EntityId.class, event -> {}))
        .hasMessageContaining("event EntityId is not in the model");
  }
}
