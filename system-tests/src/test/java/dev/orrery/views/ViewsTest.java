package dev.orrery.views;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.orrery.Box;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.IntLayer;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.View;
import dev.orrery.ViewSpec;
import dev.orrery.ViewUpdate;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Space;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ViewsTest {
  private static final Duration LONG = Duration.ofSeconds(30);
  private static final GridSpace LAND = Space.unboundedGrid("land");
  private static final Kind MOLE = Kind.of("mole", LAND, Fair.MOOD, Fair.BAG);
  private static final IntLayer SOIL = Layer.ofBytes("soil", Box.SPACE);
  private static final EntityId FIRST = new EntityId(1);

  /** A mole that digs one block in each tick, and walks so far in each. */
  private static Model mole(int stride) {
    return Model.builder()
        .kinds(MOLE)
        .addressable(MOLE)
        .dimension(
            "land",
            d ->
                d.layers(SOIL)
                    .zones(LAND, 128, 40)
                    .keepers(MOLE, 0)
                    .onCreate(dim -> LAND.moveTo(dim.spawn(MOLE), 0, 0))
                    .onTick(
                        dim ->
                            dim.all(MOLE)
                                .forEach(
                                    it -> {
                                      dim.layer(SOIL)
                                          .set(it.get(LAND.x()), 1, 2, (int) dim.tick() % 100);
                                      LAND.moveBy(it, stride, 0);
                                    })))
        .build();
  }

  @ParameterizedTest
  @EnumSource
  void mirrorsEqualTheWorldWhichIsAsItWouldBeUnwatched(Fair.Shape shape, @TempDir Path saves) {
    Fair fair = new Fair(shape);
    Settings settings =
        Settings.builder().threads(2).seed(shape.ordinal()).saveFolder(saves).build();
    try (Simulation watched = Simulation.start(fair.model(), settings);
        LocalSimulation unwatched = LocalSimulation.start(fair.model(), shape.ordinal())) {
      Audience audience = new Audience(fair, watched, shape.ordinal());
      for (int tick = 0; tick < 60; tick++) {
        // A snapshot of the watched world would hide a list that is changed in place.
        audience.pollAndCompareWith(unwatched.snapshot());
        watched.step();
        unwatched.step();
      }

      assertThat(audience.compared).isGreaterThan(1000);
      assertThat(watched.snapshot().stateHash()).isEqualTo(unwatched.snapshot().stateHash());
    }
  }

  @Test
  void oneDugBlockIsOneCellAndAQuietTickIsNoUpdate() {
    try (LocalSimulation simulation = LocalSimulation.start(mole(0));
        View view =
            simulation.openView(ViewSpec.around(FIRST, LAND, 20).layers(SOIL).heights(0, 31));
        View far = simulation.openView(ViewSpec.of("land", Box.at(500, 0, 9, 9)).layers(SOIL))) {
      assertThat(view.poll().orElseThrow().boxes(SOIL))
          .containsExactly(new Box(-20, -20, 0, 20, 20, 31));
      assertThat(far.poll()).isPresent();

      simulation.step();

      ViewUpdate update = view.poll().orElseThrow();
      assertThat(update.tick()).isEqualTo(1);
      assertThat(update.cells(SOIL)).containsExactly(new ViewUpdate.CellChange(0, 1, 2, 1));
      assertThat(update.regions(SOIL)).isEmpty();
      assertThat(update.changed()).isEmpty();
      assertThat(far.poll()).isEmpty();
    }
  }

  @Test
  void aReaderThatWaitsIsWokenByATickACommandAndClosing() throws Exception {
    try (Simulation simulation = Simulation.start(mole(1), Settings.builder().build())) {
      View view = simulation.openView(ViewSpec.around(FIRST, LAND, 3));
      assertThat(view.poll(LONG).orElseThrow().entered()).hasSize(1);
      assertThat(view.poll(Duration.ofMillis(1))).isEmpty();

      assertThat(whileWaiting(view, simulation::step).orElseThrow().changed().get(0).fields())
          .containsExactly(LAND.x());
      Runnable takeOut = () -> simulation.executeLocal(world -> world.takeOut(FIRST));
      assertThat(whileWaiting(view, takeOut).orElseThrow().dimension()).isEmpty();
      assertThat(whileWaiting(view, view::close)).isEmpty();
      assertThatThrownBy(view::poll).hasMessage("the view is closed");
    }
  }

  private static Optional<ViewUpdate> whileWaiting(View view, Runnable action) throws Exception {
    FutureTask<Optional<ViewUpdate>> update = new FutureTask<>(() -> view.poll(Duration.ofDays(1)));
    Thread reader = new Thread(update);
    reader.start();
    await().until(() -> reader.getState() == Thread.State.TIMED_WAITING);
    action.run();
    return update.get();
  }

  @Test
  void landOnDiskComesIntoViewWhileTheWorldIsPaused(@TempDir Path folder) throws Exception {
    Settings settings =
        Settings.builder()
            .set("orrery.paging.memory", "256KiB")
            .set("orrery.paging.folder", folder.resolve("swap").toString())
            .build();
    try (Simulation simulation = Simulation.start(mole(40), settings)) {
      simulation.step(99);
      View view = simulation.openView(ViewSpec.of("land", Box.at(40, 1, 2, 1, 1, 1)).layers(SOIL));

      assertThat(folder.resolve("swap")).isDirectory();
      assertThat(view.poll()).isEmpty();
      assertThat(view.poll(LONG).orElseThrow().regions(SOIL).get(0).toInts()).containsExactly(2);
    }
  }

  @Test
  void theFirstPollShowsAllThatIsInViewAmongManyEntities() {
    Model model =
        Model.builder()
            .kinds(MOLE)
            .dimension(
                "land",
                d ->
                    d.onCreate(
                        dim -> {
                          for (int i = 0; i < 200_000; i++) {
                            LAND.moveTo(dim.spawn(MOLE), i % 1000, i / 1000);
                          }
                        }))
            .build();
    try (LocalSimulation simulation = LocalSimulation.start(model)) {
      View view = simulation.openView(ViewSpec.of("land", LAND, Box.at(7, 0, 2, 200)));

      assertThat(view.poll().orElseThrow().entered()).hasSize(400);
    }
  }

  @Test
  void whatCannotBeShownIsRefusedByName() {
    ViewSpec around = ViewSpec.around(FIRST, LAND, 5);
    try (LocalSimulation simulation = LocalSimulation.start(mole(0))) {
      assertThatThrownBy(() -> simulation.openView(around.fields(Field.ofInt("age"))))
          .hasMessageContaining("\"age\"");
      assertThatThrownBy(() -> simulation.openView(around.kinds(Kind.of("vole", LAND))))
          .hasMessageContaining("\"vole\"");
      assertThatThrownBy(() -> simulation.openView(around.layers(Fair.GROUND)))
          .hasMessageContaining("\"ground\"");
      assertThatThrownBy(() -> simulation.openView(around.layers(SOIL)))
          .hasMessageContainingAll("\"soil\"", "heights");
      assertThatThrownBy(() -> ViewSpec.around(FIRST, Space.network("roads"), 1))
          .hasMessageContaining("network");
      assertThatThrownBy(() -> ViewSpec.around(FIRST, LAND, Double.NaN))
          .hasMessageContaining("radius");
      View view = simulation.openView(around);
      assertThatThrownBy(() -> view.poll().orElseThrow().entered().get(0).get(Fair.MOOD))
          .hasMessageContaining("shows no field \"mood\"");
      assertThatThrownBy(() -> simulation.read(world -> view.poll())).hasMessageContaining("poll");
    }
  }
}
