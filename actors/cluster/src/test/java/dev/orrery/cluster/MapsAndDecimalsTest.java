package dev.orrery.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Job;
import dev.orrery.JobContext;
import dev.orrery.Kind;
import dev.orrery.ListField;
import dev.orrery.MapField;
import dev.orrery.Model;
import dev.orrery.Storage;
import dev.orrery.ValueField;
import dev.orrery.ValueMap;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * An order goes through a message, a job, fields, a storage, an event, a teleport and a command.
 */
class MapsAndDecimalsTest {
  private static final ValueField<BigDecimal> TOTAL = Field.ofValue("total", BigDecimal.class);
  private static final ValueField<Instant> DUE = Field.ofValue("due", Instant.class);
  private static final ValueField<Duration> WAIT = Field.ofValue("wait", Duration.class);
  private static final ListField<Order> ORDERS = Field.ofList("orders", Order.class);
  private static final MapField<Order, BigDecimal> PAID =
      Field.ofMap("paid", Order.class, BigDecimal.class);
  private static final Kind PARCEL = Kind.of("parcel", TOTAL, DUE, WAIT, ORDERS, PAID);
  private static final Storage<Order> BOOK = Storage.of("book", Order.class);

  private static final Order ORDER =
      new Order(
          ValueMap.of("tea", new BigDecimal("0.10"), "ale", new BigDecimal("-2.20")),
          Instant.parse("2030-01-31T12:00:00Z"),
          Duration.ofMillis(90_500));

  @TempDir Path temp;

  record Order(ValueMap<String, BigDecimal> prices, Instant at, Duration takes) {}

  record Sum(Order order) implements Job<BigDecimal> {
    @Override
    public BigDecimal run(JobContext context) {
      return order.prices.values().stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    }
  }

  record Reprice(String dimension, BigDecimal tea)
      implements Command.InDimension<ValueMap<String, BigDecimal>> {
    @Override
    public ValueMap<String, BigDecimal> runIn(Dimension dim) {
      Order old = dim.storage(BOOK).get("last");
      Order now = new Order(old.prices.with("tea", tea), old.at, old.takes);
      dim.storage(BOOK).put("last", now);
      return now.prices;
    }
  }

  private static void shop(DimensionBuilder shop) {
    shop.storages(BOOK)
        .onMessage(Order.class, (dim, order) -> dim.startJob(new Sum(order)))
        .onJob(Sum.class, (dim, sum, outcome) -> ship(dim, sum.order, outcome.result()));
  }

  private static void ship(Dimension dim, Order order, BigDecimal total) {
    Entity parcel = dim.spawn(PARCEL);
    parcel.set(TOTAL, total);
    parcel.set(DUE, order.at.plus(order.takes));
    parcel.set(WAIT, order.takes);
    parcel.get(ORDERS).add(order);
    parcel.get(PAID).put(order, total);
    parcel.teleportTo("home");
    dim.storage(BOOK).put("last", order);
    dim.emit(order);
  }

  private static Model model() {
    return Model.builder()
        .kinds(PARCEL)
        .events(Order.class)
        .commands(Reprice.class)
        .dimension("home", home -> {})
        .dimension("shop", MapsAndDecimalsTest::shop)
        .build();
  }

  private static String trade(Simulation simulation, List<Order> heard) {
    simulation.listen(Order.class, event -> heard.add(event.value()));
    var sent = simulation.send("shop", ORDER);
    simulation.step(3);
    sent.join();
    BigDecimal tea = new BigDecimal("1E+400");
    assertThat(simulation.execute(new Reprice("shop", tea)))
        .isEqualTo(ORDER.prices.with("tea", tea));
    Entity parcel = simulation.snapshot().dimension("home").all(PARCEL).iterator().next();
    assertThat(parcel.get(PAID).get(ORDER)).isEqualTo(new BigDecimal("-2.10"));
    return simulation.snapshot().stateHash();
  }

  @Test
  void clusterAndReplayGiveTheWorldOfOneJvm() throws IOException {
    List<Order> heard = new CopyOnWriteArrayList<>();
    Path rows = temp.resolve("rows.csv");
    Path crashed = Files.createDirectory(temp.resolve("crashed"));
    Settings.Builder settings = Settings.builder().jobsDueAfter(1).saveFolder(temp.resolve("live"));
    String expected;
    try (Simulation alone = Simulation.start(model(), settings.recordEntities(rows, 3).build())) {
      expected = trade(alone, heard);
      alone.awaitSaves();
      try (Stream<Path> files = Files.list(temp.resolve("live"))) {
        for (Path file : files.filter(file -> !file.endsWith("lock")).toList()) {
          Files.copy(file, crashed.resolve(file.getFileName()));
        }
      }
    }
    assertThat(Files.readString(rows)).contains("parcel,-2.10,2030-01-31T12:01:30.500Z,PT1M30.5S");
    Settings again = Settings.builder().jobsDueAfter(1).saveFolder(crashed).build();
    try (Simulation replayed = Simulation.start(model(), again)) {
      assertThat(replayed.snapshot().stateHash()).isEqualTo(expected);
    }
    Settings.Builder apart =
        LocalNodes.settings().jobsDueAfter(1).set("orrery.cluster.placement", "home=n0,shop=n1");
    try (LocalNodes nodes = LocalNodes.of(model(), apart, 2)) {
      assertThat(trade(nodes.get(1), heard)).isEqualTo(expected);
    }
    assertThat(heard).containsExactly(ORDER, ORDER);
  }
}
