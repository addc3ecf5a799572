package dev.orrery.inspector;

import static dev.orrery.inspector.Watched.WALKER;
import static dev.orrery.inspector.Watched.idle;
import static dev.orrery.inspector.Watched.model;
import static dev.orrery.inspector.Watched.settings;
import static dev.orrery.inspector.Watched.spawn;
import static dev.orrery.inspector.Watched.work;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Model;
import dev.orrery.Residents;
import dev.orrery.WorldView;
import dev.orrery.runtime.Simulation;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The history of a model's figures, as /api/figures gives it. */
class FiguresTest {
  private static List<Double> numbers(String json, String member) {
    String list = json.replaceFirst(".*?'" + member + "':\\[([^]]*)].*", "$1");
    return Arrays.stream(list.split(",")).map(Double::valueOf).toList();
  }

  /** Asking while it is paused reads each tick, however slow the machine is. */
  private static String stepAndAsk(Watched world, int ticks) {
    String json = world.json("/api/figures");
    for (int i = 0; i < ticks; i++) {
      world.simulation.step(1);
      json = world.json("/api/figures");
    }
    return json;
  }

  @Test
  void modelWithoutFiguresHasNone() {
    try (Watched world = new Watched(idle())) {
      assertThat(stepAndAsk(world, 1))
          .isEqualTo("{'tick':1,'ticks':[],'world':[],'dimensions':[]}");
    }
  }

  @Test
  void pausedWorldShowsWhatACommandHasJustDone() {
    Model model =
        model()
            .dimension("a", d -> d.onTick(dim -> spawn(dim, 2)))
            .figure("walkers", view -> view.count(WALKER))
            .build();
    try (Watched world = new Watched(model)) {
      stepAndAsk(world, 1);
      world.simulation.executeLocal(all -> all.in("a", dim -> dim.spawn(WALKER).id()));

      assertThat(world.json("/api/figures"))
          .isEqualTo(
              "{'tick':1,'ticks':[0,1],'world':[{'name':'walkers','failure':null,"
                  + "'values':[0.0,3.0]}],'dimensions':[]}");
    }
  }

  @Test
  void longRunIsThinnedButStaysWholeThoughNobodyAsked() {
    Model model = model().dimension("a", d -> {}).figure("time", WorldView::tick).build();
    try (Watched world = new Watched(model)) {
      world.simulation.step(5_001);
      String json = world.json("/api/figures");

      List<Double> ticks = numbers(json, "ticks");
      assertThat(ticks).hasSizeBetween(10, 1_000).isSorted().startsWith(0.0).endsWith(5_001.0);
      assertThat(numbers(json, "values")).isEqualTo(ticks);
    }
  }

  @Test
  void dearFigureSkipsTicks() {
    AtomicInteger readings = new AtomicInteger();
    Model model =
        model()
            .dimension("a", d -> {})
            .figure(
                "dear",
                view -> {
                  work(50);
                  return readings.incrementAndGet();
                })
            .build();
    try (Watched world = new Watched(model)) {
      world.simulation.step(200);

      assertThat(readings.get()).isBetween(2, 10);
      assertThat(numbers(world.json("/api/figures"), "ticks")).endsWith(200.0);
    }
  }

  @Test
  void figureThatThrowsOrHasNoNumberLeavesAGap() {
    Model model =
        model()
            .dimension("a", d -> d.figure("odd", dim -> 1.0 / (dim.tick() - 1)))
            .figure(
                "frail",
                view -> {
                  if (view.tick() < 2) {
                    throw new NoClassDefFoundError("gone");
                  }
                  return 7;
                })
            .figure("none", view -> Double.NaN)
            .build();
    try (Watched world = new Watched(model)) {
      assertThat(stepAndAsk(world, 2))
          .contains(
              "failed at tick 0: java.lang.NoClassDefFoundError: gone','values':[null,null,7.0]",
              "{'name':'none','failure':null,'values':[null,null,null]}",
              "{'dimension':'a','values':[-1.0,null,1.0]}");
      assertThat(world.simulation.failure()).isEmpty();
    }
  }

  @Test
  void oldestDimensionsHaveLinesAndARemovedOneMakesRoom() {
    Model model =
        model()
            .dimensionType("room", d -> d.figure("one", dim -> 1))
            .with(all -> IntStream.range(0, 10).forEach(n -> all.dimension("r" + n, "room")))
            .build();
    try (Watched world = new Watched(model)) {
      assertThat(world.json("/api/figures")).contains("'total':10", "'r7'").doesNotContain("'r8'");
      world.simulation.step(1);
      world.simulation.executeLocal(
          all -> {
            all.removeDimension("r0", Residents.none());
            return true;
          });

      assertThat(world.json("/api/figures"))
          .contains("'total':9", "'r7','values':[1.0,1.0]", "'r8','values':[null,1.0]")
          .doesNotContain("'r0'", "'r9'");
    }
  }

  @Test
  void figuresThatSearchASpaceChangeNothingInTheRun() {
    try (Watched world = new Watched(Pasture.MODEL);
        Simulation alone =
            Simulation.start(
                Pasture.MODEL, settings().set("orrery.inspector.port", "off").build())) {
      world.simulation.step(20);
      alone.step(20);

      assertThat(numbers(world.json("/api/figures"), "ticks")).hasSizeGreaterThan(2);
      assertThat(world.simulation.snapshot().stateHash()).isEqualTo(alone.snapshot().stateHash());
    }
  }
}
