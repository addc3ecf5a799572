package dev.orrery.inspector;

import static dev.orrery.inspector.Watched.idle;
import static dev.orrery.inspector.Watched.model;
import static dev.orrery.inspector.Watched.settings;
import static dev.orrery.inspector.Watched.spawn;
import static dev.orrery.inspector.Watched.work;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.orrery.Command;
import dev.orrery.Commands;
import dev.orrery.Model;
import dev.orrery.Residents;
import dev.orrery.World;
import dev.orrery.runtime.Simulation;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A host's own registry, and how many series there are. */
class RegistryTest {
  private static final int MANY = 10_000;

  record Grow(int from, int to) implements Command<Void> {
    @Override
    public Void run(World world) {
      IntStream.range(from, to)
          .forEach(number -> world.run(Commands.addDimension("room-" + number, "room")));
      return null;
    }
  }

  record Shrink(int from, int to) implements Command<Void> {
    @Override
    public Void run(World world) {
      IntStream.range(from, to)
          .forEach(
              number -> world.run(Commands.removeDimension("room-" + number, Residents.discard())));
      return null;
    }
  }

  private static Model rooms(String slowRoom) {
    return model()
        .commands(Grow.class, Shrink.class)
        .dimensionType(
            "room",
            d ->
                d.onCreate(dim -> spawn(dim, 1))
                    .onTick(dim -> work(dim.name().equals(slowRoom) ? 100 : 0)))
        .dimension("hall", "room")
        .build();
  }

  private static List<String> ofDimensions(Map<String, Double> series) {
    return series.keySet().stream()
        .filter(name -> name.contains("dimension=") || name.contains("='dimension'"))
        .sorted()
        .toList();
  }

  private static double total(Map<String, Double> series, String name) {
    return series.entrySet().stream()
        .filter(entry -> entry.getKey().startsWith(name + "{"))
        .mapToDouble(Map.Entry::getValue)
        .sum();
  }

  @Test
  void seriesStayBoundedWithTenThousandDimensionsAndGoWithThem() {
    try (Watched world = new Watched(rooms("none"))) {
      world.simulation.step(1);
      List<String> before = ofDimensions(world.scrape());
      world.simulation.execute(new Grow(0, MANY));
      world.simulation.step(3);

      Map<String, Double> series = world.scrape();
      assertThat(series)
          .containsEntry("orrery_dimensions", MANY + 1.0)
          .containsKey("orrery_dimension_entities{dimension=''}");
      assertThat(ofDimensions(series)).hasSizeLessThanOrEqualTo(51 * before.size());
      assertThat(total(series, "orrery_dimension_entities")).isEqualTo(MANY + 1);
      assertThat(world.body("/view/status").length()).isLessThan(100_000);
      // A route does not wait long for a snapshot, and then answers from the one before.
      await()
          .untilAsserted(
              () ->
                  assertThat(world.json("/api/world?offset=10000"))
                      .contains("'dimensionCount':10001,'dimensions':[{'name':'room-9999',"));

      world.simulation.execute(new Shrink(0, MANY));
      await()
          .untilAsserted(
              () ->
                  assertThat(ofDimensions(world.scrape()))
                      .containsAnyElementsOf(before)
                      .isSubsetOf(before));
      assertThat(world.json("/api/actors")).doesNotContain("room-");
    }
  }

  @Test
  void dimensionThatGrowsBusyGetsSeriesOfItsOwnAndNoCounterFalls() {
    try (Watched world =
        new Watched(rooms("room-20"), settings().set("orrery.inspector.dimension-limit", "3"))) {
      world.simulation.execute(new Grow(0, 20));
      world.simulation.step(1);
      String rest = "orrery_hook_calls_total{dimension='',hook='onTick'}";
      double calls = world.scrape().get(rest);
      world.simulation.execute(new Grow(20, 21));
      world.simulation.step(3);

      Map<String, Double> series = world.scrape();
      assertThat(series).containsKey("orrery_dimension_slowest_total{dimension='room-20'}");
      assertThat(series.keySet())
          .filteredOn(name -> name.startsWith("orrery_dimension_entities"))
          .hasSize(4);
      assertThat(series.get(rest)).isGreaterThan(calls);
    }
  }

  @Test
  void dimensionThatComesBackUnderItsNameStartsAnew() {
    try (Watched world = new Watched(rooms("none"))) {
      world.simulation.execute(new Grow(0, 1));
      world.simulation.step(5);
      String calls = "orrery_hook_calls_total{dimension='room-0',hook='onTick'}";
      assertThat(world.scrape()).containsEntry(calls, 5.0);
      world.simulation.execute(new Shrink(0, 1));
      world.simulation.execute(new Grow(0, 1));
      world.simulation.step(2);

      assertThat(world.scrape()).containsEntry(calls, 2.0);
    }
  }

  @Test
  void simulationsShareAHostsRegistryByTheirTagsAndLeaveItWhenTheyClose() {
    MeterRegistry registry = new SimpleMeterRegistry();
    try (Simulation first = Simulation.start(Town.build(0));
        Simulation second = Simulation.start(idle())) {
      Inspector.metrics(first, Tag.of("world", "first")).bindTo(registry);
      assertThatThrownBy(() -> Inspector.metrics(second, Tag.of("world", "first")).bindTo(registry))
          .hasMessageContaining("a tag of its own");
      Inspector.metrics(second, Tag.of("world", "second")).bindTo(registry);
      first.step(3);
      second.step(5);
      System.gc();

      assertThat(Inspector.of(first)).isEmpty();
      assertThat(registry.get("orrery.world.tick").tag("world", "first").gauge().value())
          .isEqualTo(3);
      assertThat(registry.get("orrery.ticks").tag("world", "second").functionCounter().count())
          .isEqualTo(5);
      assertThat(registry.get("orrery.tick.duration").tag("world", "first").timer().count())
          .isEqualTo(3);
      await()
          .ignoreExceptions()
          .until(
              () ->
                  registry.get("orrery.dimension.entities").tag("dimension", "mill").gauge().value()
                      == 3);
    }
    assertThat(registry.getMeters()).isEmpty();
  }

  @Test
  void closingLeavesNoThreadAndFreesThePort() throws IOException {
    int port;
    try (Watched world = new Watched(idle())) {
      port = world.inspector.uri().getPort();
      world.control("/api/step");
      assertThat(threads()).isNotEmpty().allMatch(Thread::isDaemon);
    }
    await().until(() -> threads().isEmpty());
    new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
  }

  private static List<Thread> threads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(
            thread ->
                thread
                    .getName()
                    .matches("orrery-(inspector|metrics).*|HTTP-Dispatcher|idle-timeout-task"))
        .toList();
  }

  @Test
  void tagThatOurOwnLabelsWouldReplaceIsRefused() {
    try (Simulation simulation = Simulation.start(rooms("none"))) {
      assertThatThrownBy(() -> Inspector.metrics(simulation, Tag.of("role", "lobby")))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("label role");
    }
  }
}
