package dev.orrery.outbox;

import static dev.orrery.outbox.Shops.BILLING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.orrery.Dimension;
import dev.orrery.Kind;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Upgrade;
import dev.orrery.disk.Disk;
import dev.orrery.outbox.Shops.BuyIn;
import dev.orrery.outbox.Shops.Sale;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.SimulationRuntime;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Space;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An outbox on real threads, across restarts, rewinds and new builds. */
class DurableOutboxTest {
  private static SimulationRuntime runtime;

  @TempDir Path folder;
  private final Bills bills = new Bills();

  record Order(String shop, long serial, String currency) {}

  record Note(int number) {}

  @BeforeAll
  static void startRuntime() {
    runtime = SimulationRuntime.create(Settings.builder().threads(2).tickRate(0).build());
  }

  @AfterAll
  static void closeRuntime() {
    runtime.close();
  }

  private Settings.Builder saved() {
    return runtime.settings().toBuilder().saveFolder(folder);
  }

  private static Settings.Builder on(Disk disk) {
    return runtime.settings().toBuilder().saveStore(disk.store()).set("orrery.save.journal", "on");
  }

  private static void awaitEmpty(Simulation world, String outbox) {
    await().pollInterval(Duration.ofMillis(2)).until(() -> world.backlog(outbox) == 0);
  }

  private void drain(Simulation world) {
    bills.consume(world);
    awaitEmpty(world, BILLING);
  }

  /** Sees the oldest event's key, and acknowledges nothing. */
  private static String peek(Simulation world) {
    Bills seen = new Bills();
    world.consume(
        BILLING,
        Record.class,
        (key, sale) -> {
          seen.accept(key, sale);
          throw new IllegalStateException("not now");
        });
    await().pollInterval(Duration.ofMillis(2)).until(() -> !seen.keys().isEmpty());
    return seen.keys().get(0);
  }

  @Test
  void consumerThatHangsStallsNoTickAndIsInterruptedAndAskedAgain() throws InterruptedException {
    CountDownLatch hangs = new CountDownLatch(1);
    Settings settings = saved().set("orrery.outbox-timeout", "300ms").build();
    try (Simulation world =
        runtime.start(Shops.model(1000, d -> d.onTick(Shops::sell)), settings)) {
      world.consume(
          BILLING,
          Sale.class,
          (key, sale) -> {
            bills.accept(key, sale);
            if (hangs.getCount() > 0) {
              hangs.countDown();
              new CountDownLatch(1).await();
            }
          });
      world.step();
      hangs.await();
      world.step(50);

      awaitEmpty(world, BILLING);
      assertThat(bills.keys().get(1)).isEqualTo(bills.keys().get(0));
      bills.assertEachSaleOnceAndInOrder(world);
    }
  }

  @Test
  void zonesEmitInTheOrderOfOneThreadAndAreRefusedAlike() {
    GridSpace land = Space.unboundedGrid("land");
    Kind stall = Kind.of("stall", land);
    Consumer<Dimension> trade =
        dim -> dim.all(stall).forEach(each -> dim.emit(new Note(each.get(land.x()))));
    Model model =
        Model.builder()
            .kinds(stall)
            .outbox(BILLING, 40, Note.class)
            .dimension(
                "market",
                d ->
                    d.zones(land, 8, 2)
                        .onCreate(
                            dim ->
                                IntStream.range(0, 40)
                                    .forEach(x -> land.moveTo(dim.spawn(stall), 3 * x, x)))
                        .onTick(trade))
            .build();
    List<Record> heard = new ArrayList<>();
    try (LocalSimulation alone = LocalSimulation.start(model)) {
      alone.listen(Note.class, event -> heard.add(event.value()));
      alone.step(2);
    }
    try (Simulation world = runtime.start(model, saved().build())) {
      world.step(2);
      assertThatThrownBy(world::step).hasMessageContaining("is full: 80 or more");
    }
    try (Simulation world = runtime.start(model, saved().build())) {
      drain(world);
    }
    assertThat(bills.events()).hasSize(80).isEqualTo(heard);
  }

  @Test
  void cleanCloseRepeatsNothingAndKeepsTheEventsOfStopHooks() {
    Model model = Shops.model(1000, d -> d.onTick(Shops::sell).onStop(Shops::sell));
    for (int run = 0; run < 3; run++) {
      try (Simulation world = runtime.start(model, saved().build())) {
        bills.consume(world);
        world.step(20);
      }
    }
    try (Simulation world = runtime.start(model, saved().build())) {
      drain(world);
      assertThat(bills.keys()).hasSize(126);
      bills.assertEachSaleOnceAndInOrder(world);
    }
  }

  @Test
  void afterARewindAnOldEventHasItsKeyAndANewOneHasANewKey() {
    long save;
    try (Simulation world = runtime.start(Shops.model(100), saved().build())) {
      world.execute(new BuyIn("east"));
      save = world.save().join().number();
      world.execute(new BuyIn("east"));
      drain(world);
    }
    Settings rewound = saved().set("orrery.save.restore", Long.toString(save)).build();
    try (Simulation world = runtime.start(Shops.model(100), rewound)) {
      world.execute(new BuyIn("east"));
      drain(world);
    }
    assertThat(bills.events()).hasSize(4);
    assertThat(bills.billed()).map(sale -> ((Sale) sale).number()).containsExactly(1, 2, 2);
  }

  @Test
  void replayThroughSeveralRunsGivesTheEventsOfStartHooksTheirKeys() {
    Model model = Shops.model(100, d -> d.onStart(Shops::sell));
    try (Simulation world = runtime.start(model, saved().build())) {
      drain(world);
    }
    String key;
    try (Simulation world = runtime.start(model, saved().build())) {
      key = peek(world);
    }
    Settings fromTheFirst =
        saved().set("orrery.save.restore", "1").set("orrery.save.replay", "on").build();
    try (Simulation world = runtime.start(model, fromTheFirst)) {
      drain(world);
      assertThat(bills.keys()).hasSize(6).element(2).isEqualTo(key);
      bills.assertEachSaleOnceAndInOrder(world);
    }
  }

  @Test
  void replayUnderNewRulesKeepsTheEventsThatTheOldRulesEmitted() {
    Disk disk = new Disk();
    Disk crashed;
    String key;
    try (Simulation world =
        runtime.start(Shops.model(100, d -> d.onTick(Shops::sell)), on(disk).build())) {
      world.step();
      key = peek(world);
      crashed = new Disk(disk.after(disk.calls()));
    }
    Model changed = Shops.model(100, d -> d.onTick(dim -> dim.emit(new Sale("other", 9))));
    try (Simulation world =
        runtime.start(changed, on(crashed).set("orrery.save.accept-changes", "1").build())) {
      drain(world);
    }
    assertThat(bills.events()).containsExactly(new Sale("east", 1), new Sale("west", 1));
    assertThat(bills.keys()).startsWith(key);
  }

  @Test
  void backlogFollowsAnUpgradeAndIsNeverDroppedUnasked() {
    Model first =
        Model.builder()
            .outbox(BILLING, Sale.class, Note.class)
            .dimension(
                "only",
                d ->
                    d.onCreate(
                        dim ->
                            List.of(new Sale("a", 1), new Note(2), new Sale("b", 3))
                                .forEach(dim::emit)))
            .build();
    String key;
    try (Simulation world = runtime.start(first, saved().build())) {
      key = peek(world);
    }
    assertThatThrownBy(() -> runtime.start(second(upgrade -> {}), saved().build()))
        .hasMessageContaining("billing")
        .hasMessageContaining("rename or drop");

    Model second = second(upgrade -> upgrade.rename(Upgrade.Part.OUTBOX, BILLING, "orders"));
    try (Simulation world = runtime.start(second, saved().build())) {
      world.consume("orders", Order.class, bills);
      awaitEmpty(world, "orders");
    }
    assertThat(bills.events())
        .containsExactly(new Order("a", 1, "EUR"), new Order("b", 3, "EUR"), new Order("m", 4, ""));
    assertThat(bills.keys()).startsWith(key);
  }

  private static Model second(Consumer<Upgrade> more) {
    return Model.builder()
        .outbox("orders", Order.class)
        .dimension("only", d -> {})
        .version(
            2,
            upgrade ->
                more.accept(
                    upgrade
                        .rename(Upgrade.Part.CLASS, "Sale", "Order")
                        .rename(Upgrade.Part.COMPONENT, "Sale.number", "serial")
                        .widen(Upgrade.Part.COMPONENT, "Sale.number")
                        .fill("Order.currency", "EUR")
                        .drop(Upgrade.Part.CLASS, "Note")
                        .migrate((world, old) -> world.emit(new Order("m", 4, "")))))
        .build();
  }
}
