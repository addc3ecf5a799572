package dev.orrery.views;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.orrery.Box;
import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.HookException;
import dev.orrery.IntField;
import dev.orrery.IntLayer;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.ValueField;
import dev.orrery.View;
import dev.orrery.ViewSpec;
import dev.orrery.ViewUpdate;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.Space;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ViewReadersTest {
  private static final ContinuousSpace SKY = Space.continuous("sky", 100, 100, 100);
  private static final IntField AGE = Field.ofInt("age");
  private static final ValueField<String> NAME = Field.ofValue("name", String.class);
  private static final Kind BIRD = Kind.of("bird", SKY, AGE, NAME);
  private static final IntLayer AIR = Layer.ofBytes("air", Box.sized(9, 9, 2));
  private static final EntityId FIRST = new EntityId(1);
  private static final ViewSpec AROUND = ViewSpec.around(FIRST, SKY, 5).fields(AGE, NAME);

  private volatile boolean fails;

  private final Model model =
      Model.builder()
          .kinds(BIRD)
          .addressable(BIRD)
          .commands(Rename.class)
          .dimension(
              "low",
              d ->
                  d.layers(AIR)
                      .onCreate(dim -> SKY.moveTo(dim.spawn(BIRD), 5, 5, 50))
                      .onTick(this::grow)
                      .onStop(this::grow))
          .build();

  record Rename(String dimension, int number) implements Command.InDimension<Boolean> {
    @Override
    public Boolean runIn(Dimension dim) {
      dim.all(BIRD).forEach(bird -> bird.set(NAME, "bird " + number));
      return true;
    }
  }

  private void grow(Dimension dim) {
    if (fails) {
      throw new IllegalStateException("a storm");
    }
    for (Entity bird : dim.all(BIRD)) {
      bird.add(AGE, 1);
    }
  }

  private static Future<Optional<ViewUpdate>> waitingReader(View view) {
    FutureTask<Optional<ViewUpdate>> update = new FutureTask<>(() -> view.poll(Duration.ofDays(1)));
    Thread reader = new Thread(update);
    reader.setDaemon(true);
    reader.start();
    await().until(() -> reader.getState() == Thread.State.TIMED_WAITING);
    return update;
  }

  private static View polled(View view) {
    assertThat(view.poll()).isPresent();
    return view;
  }

  @Test
  void readerGetsTheLastStateOfAClosedSimulationAndThenStops() throws Exception {
    Simulation simulation = Simulation.start(model);
    View view = polled(simulation.openView(AROUND));
    Future<Optional<ViewUpdate>> last = waitingReader(view);

    simulation.close();

    assertThat(last.get(10, TimeUnit.SECONDS).orElseThrow().changed()).hasSize(1);
    assertThatThrownBy(() -> view.poll(Duration.ofSeconds(10))).hasMessageContaining("closed");
  }

  @Test
  void readerHearsOfAFailure() {
    try (Simulation simulation = Simulation.start(model)) {
      View view = polled(simulation.openView(AROUND));
      Future<Optional<ViewUpdate>> update = waitingReader(view);

      fails = true;
      assertThatThrownBy(simulation::step).isInstanceOf(HookException.class);
      fails = false;

      assertThatThrownBy(() -> update.get(10, TimeUnit.SECONDS)).hasMessageContaining("a storm");
      assertThatThrownBy(view::poll).hasMessageContaining("a storm");
    }
  }

  @Test
  void interruptedReaderGetsAnInterruptedException() {
    try (Simulation simulation = Simulation.start(model)) {
      View view = simulation.openView(AROUND);
      Thread.currentThread().interrupt();
      try {
        assertThatThrownBy(() -> view.poll(Duration.ZERO)).isInstanceOf(InterruptedException.class);
      } finally {
        Thread.interrupted();
      }
    }
  }

  @Test
  void runningWorldShowsNoTickThatWasFetchedLongAgo() {
    try (Simulation simulation = Simulation.start(model, Settings.builder().tickRate(20).build())) {
      View slow = simulation.openView(AROUND);
      polled(simulation.openView(AROUND));
      simulation.resume();
      await().until(() -> simulation.tick() >= 8);

      assertThat(slow.poll().orElseThrow().tick()).isGreaterThanOrEqualTo(8);
    }
  }

  @Test
  void newViewDoesNotPutTheOthersATickBehind() {
    try (Simulation simulation = Simulation.start(model, Settings.builder().tickRate(4).build())) {
      View first = polled(simulation.openView(AROUND));
      polled(simulation.openView(AROUND));
      simulation.resume();
      await().pollInterval(Duration.ofMillis(1)).until(() -> simulation.tick() >= 1);

      assertThat(first.poll()).isPresent();
    }
  }

  @Test
  @SuppressWarnings("FutureReturnValueIgnored") // The poll has to run the command.
  void pollShowsACommandThatWasSubmittedBeforeIt() {
    try (LocalSimulation simulation = LocalSimulation.start(model)) {
      View view = polled(simulation.openView(AROUND));

      simulation.submit(new Rename("low", 1));

      assertThat(view.poll().orElseThrow().changed().get(0).fields()).containsExactly(NAME);
    }
  }

  @Test
  void closedViewKeepsNothingThatItHasShown() {
    try (LocalSimulation simulation = LocalSimulation.start(model)) {
      simulation.execute(new Rename("low", 1));
      View view = simulation.openView(AROUND);
      WeakReference<String> name =
          new WeakReference<>(view.poll().orElseThrow().entered().get(0).get(NAME));
      view.close();
      simulation.execute(new Rename("low", 2));
      simulation.step();

      System.gc();

      assertThat(name.get()).isNull();
      assertThatThrownBy(view::poll).hasMessage("the view is closed");
    }
  }

  @Test
  void dimensionMustBeInTheModelOrTheWorld() {
    ViewSpec spec = ViewSpec.of("lower", SKY, Box.sized(9, 9));
    try (LocalSimulation simulation = LocalSimulation.start(model)) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> simulation.openView(spec))
          .withMessageContaining("\"lower\"");

      simulation.executeLocal(
          world -> {
            world.addDimension("lower", "low");
            return true;
          });
      assertThat(simulation.openView(spec).poll().orElseThrow().entered()).hasSize(1);
    }
  }

  @Test
  void heightsOfZeroAloneAreNotAnyHeight() {
    ViewSpec flat = ViewSpec.of("low", SKY, Box.sized(9, 9));
    try (LocalSimulation simulation = LocalSimulation.start(model)) {
      assertThat(simulation.openView(flat.heights(0, 0)).poll().orElseThrow().entered()).isEmpty();
    }
  }

  @Test
  void entityFarAboveTheHeightsIsStillInItsDimension() {
    try (LocalSimulation simulation = LocalSimulation.start(model)) {
      ViewUpdate update =
          simulation.openView(AROUND.layers(AIR).heights(0, 9)).poll().orElseThrow();

      assertThat(update.dimension()).contains("low");
      assertThat(update.entered()).isEmpty();
      assertThat(update.boxes(AIR)).isEmpty();
    }
  }
}
