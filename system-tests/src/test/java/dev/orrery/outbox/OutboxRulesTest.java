package dev.orrery.outbox;

import static dev.orrery.outbox.Shops.BILLING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.orrery.HookException;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.Snapshot;
import dev.orrery.Subscription;
import dev.orrery.outbox.Shops.Buy;
import dev.orrery.outbox.Shops.BuyIn;
import dev.orrery.outbox.Shops.Gift;
import dev.orrery.outbox.Shops.Sale;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The rules of an outbox, on the caller's thread. */
class OutboxRulesTest {
  private final Bills bills = new Bills();

  @Test
  void eventsWaitForAConsumerAndThoseThatAreUndoneNeverCome() {
    try (LocalSimulation world = LocalSimulation.start(Shops.model(100))) {
      world.send("west", new Buy(false));
      world.send("east", new Buy(true));
      world.send("east", new Buy(false));
      world.step();
      world.execute(new Gift(7));
      assertThat(world.backlog(BILLING)).isEqualTo(3);

      bills.consume(world);
      world.send("east", new Buy(false));
      world.step();

      assertThat(bills.events())
          .containsExactly(
              new Sale("east", 1), new Sale("west", 1), new Sale("gifts", 7), new Sale("east", 2));
      assertThat(bills.keys()).doesNotHaveDuplicates();
      assertThat(world.backlog(BILLING)).isZero();
    }
  }

  @Test
  void consumingChangesNoHashAndNothingThatAListenerHears() {
    assertThat(story(true)).isEqualTo(story(false)).anyMatch(line -> line.startsWith("0.0 Sale"));
  }

  private List<String> story(boolean consumes) {
    List<String> lines = new ArrayList<>();
    Model model = Shops.model(100, d -> d.onStart(Shops::sell).onTick(Shops::sell));
    try (LocalSimulation world = LocalSimulation.start(model)) {
      if (consumes) {
        bills.consume(world);
      }
      lines.add(world.snapshot().stateHash());
      world.listen(Record.class, event -> lines.add(event.toString()));
      for (int tick = 0; tick < 3; tick++) {
        world.step();
        world.execute(new BuyIn("east"));
        lines.add(world.snapshot().stateHash());
      }
      assertThat(world.backlog(BILLING)).isEqualTo(consumes ? 0 : 11);
    }
    return lines;
  }

  @Test
  void fullOutboxRefusesAPurchaseAloneUntilItIsConsumed() {
    try (LocalSimulation world = LocalSimulation.start(Shops.model(2))) {
      world.execute(new BuyIn("east"));
      world.execute(new BuyIn("east"));
      List<CompletableFuture<? extends Outcome<?>>> refused =
          List.of(
              world.submit(new BuyIn("east")),
              world.submit(new Gift(1)),
              world.send("west", new Buy(false)));
      world.step();

      assertThat(refused)
          .map(outcome -> outcome.join().status() + ": " + outcome.join().reason())
          .containsOnly(
              "FAILED: outbox \"billing\" is full: 2 or more events wait for its consumer, so Sale"
                  + " is refused");
      bills.consume(world);
      world.step();
      assertThat(world.execute(new BuyIn("east"))).isEqualTo(3);
      bills.assertEachSaleOnceAndInOrder(world);
    }
  }

  @Test
  void tickHookFailsAtTwiceTheLimitButAStartHookNever() {
    Model model = Shops.model(3, d -> d.onStart(Shops::sell).onTick(Shops::sell));
    Snapshot full;
    try (LocalSimulation world = LocalSimulation.start(model)) {
      world.step(2);
      full = world.snapshot();
      assertThatThrownBy(world::step)
          .isInstanceOf(HookException.class)
          .hasMessageContaining("is full: 6 or more");
    }
    try (LocalSimulation world = LocalSimulation.start(full)) {
      bills.consume(world);
      assertThat(world.backlog(BILLING)).isEqualTo(8);
      world.step(5);
      bills.assertEachSaleOnceAndInOrder(world);
    }
  }

  @Test
  void consumerThatThrowsGetsTheSameEventAfterGrowingPauses() {
    List<Long> nanos = new ArrayList<>();
    try (LocalSimulation world = LocalSimulation.start(Shops.model(100))) {
      world.execute(new Gift(1));
      world.execute(new Gift(2));
      world.consume(
          BILLING,
          Sale.class,
          (key, sale) -> {
            bills.accept(key, sale);
            nanos.add(System.nanoTime());
            if (nanos.size() < 3) {
              throw new IOException("the bank is closed");
            }
          });
      await()
          .pollInSameThread()
          .pollInterval(Duration.ofMillis(5))
          .until(() -> world.backlog(BILLING) == 0);
    }
    assertThat(bills.events()).map(sale -> ((Sale) sale).number()).containsExactly(1, 1, 1, 2);
    assertThat(bills.billed()).hasSize(2);
    assertThat(nanos.get(1) - nanos.get(0)).isGreaterThanOrEqualTo(100_000_000);
    assertThat(nanos.get(2) - nanos.get(1)).isGreaterThanOrEqualTo(200_000_000);
  }

  @Test
  void consumerThatIsClosedLeavesTheRestOfALongBacklogToTheNext() {
    try (LocalSimulation world =
        LocalSimulation.start(Shops.model(100_000, d -> d.onTick(Shops::sell)))) {
      world.step(20_000);
      List<Subscription> first = new ArrayList<>();
      first.add(
          world.consume(
              BILLING,
              Sale.class,
              (key, sale) -> {
                bills.accept(key, sale);
                if (sale.number() == 700) {
                  first.get(0).close();
                }
              }));
      world.step();
      assertThat(bills.keys()).hasSize(1399);

      bills.consume(world);
      world.step();
      assertThat(bills.keys()).hasSize(40_004);
      bills.assertEachSaleOnceAndInOrder(world);
    }
  }

  @Test
  void nextConsumerGetsNothingUntilTheLastCallOfTheClosedOneHasReturned() {
    try (LocalSimulation world = LocalSimulation.start(Shops.model(100))) {
      world.execute(new Gift(1));
      world.execute(new Gift(2));
      List<Subscription> first = new ArrayList<>();
      first.add(
          world.consume(
              BILLING,
              Sale.class,
              (key, sale) -> {
                first.get(0).close();
                bills.consume(world);
                world.step();
                bills.accept(key, sale);
              }));
      world.step(2);

      assertThat(bills.events()).containsExactly(new Sale("gifts", 1), new Sale("gifts", 2));
    }
  }

  @Test
  void mistakesAreNamedAtOnce() {
    assertThatThrownBy(() -> Model.builder().outbox("a")).hasMessageContaining("one or more");
    assertThatThrownBy(() -> Model.builder().outbox("a", 0, Sale.class))
        .hasMessageContaining("from 1 to 10000000");
    assertThatThrownBy(() -> Model.builder().outbox("a", String.class))
        .hasMessageContaining("needs a record");
    assertThatThrownBy(() -> Model.builder().outbox("a", Sale.class).outbox("a", Buy.class))
        .hasMessageContaining("already has an outbox");
    try (LocalSimulation world = LocalSimulation.start(Shops.model(1))) {
      assertThatThrownBy(() -> world.backlog("biling")).hasMessageContaining("\"billing\"");
      assertThatThrownBy(() -> world.consume(BILLING, Buy.class, bills))
          .hasMessageContaining("Sale, which is no Buy");
      bills.consume(world);
      assertThatThrownBy(() -> bills.consume(world)).hasMessageContaining("a consumer already");
    }
  }
}
