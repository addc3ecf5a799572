package dev.orrery.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Dimension;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.RefusedException;
import dev.orrery.Request;
import dev.orrery.ValueList;
import dev.orrery.machine.Machine;
import dev.orrery.machine.Rig;
import dev.orrery.machine.SimulatedNetwork;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** A request takes effect once, and gets its own reply, whenever a node is lost. */
class ClusterRequestsTest {
  private static final int SEEDS = Integer.getInteger("requests.seeds", 12);
  private static final int REQUESTS = 24;
  private static final IntField SOLD = Field.ofInt("sold");
  private static final Model MODEL =
      Model.builder()
          .refusals(Closed.class)
          .dimension("shop", d -> d.variables(SOLD).onRequest(Buy.class, ClusterRequestsTest::sell))
          .build();

  record Buy(int customer) implements Request<ValueList<Ticket>> {}

  record Ticket(int customer, int serial) {}

  record Closed(int serial) {}

  private static ValueList<Ticket> sell(Dimension dim, Buy buy) {
    int serial = dim.variables().add(SOLD, 1);
    if (buy.customer % 3 == 2) {
      throw new RefusedException("closed", new Closed(serial));
    }
    return ValueList.of(new Ticket(buy.customer, serial));
  }

  @Test
  void repliesSurviveTheLossOfTheLeaderOrOfTheDimensionsNode() {
    Rig.start(
            rig -> {
              for (int i = 1; i <= SEEDS; i++) {
                int seed = i;
                rig.onMachine(seed, machine -> run(rig, machine, seed));
              }
            })
        .join();
  }

  private static void run(Rig rig, Machine machine, int seed) {
    ScriptedCluster cluster =
        new ScriptedCluster(
            rig,
            MODEL,
            3,
            Settings.builder()
                .set("orrery.cluster.placement", "shop=n1")
                .set("orrery.save.every-ticks", seed % 2 == 0 ? "2" : "1000"));
    Simulation world = cluster.simulationOn(2);
    AtomicBoolean isLost = new AtomicBoolean();
    machine.afterTurns(
        new Dice(seed).below(400),
        () -> {
          cluster.lose(seed % 5 == 0 ? 1 : 0, SimulatedNetwork.Loss.KILLED);
          isLost.set(true);
        });
    List<CompletableFuture<Outcome<ValueList<Ticket>>>> asked = new ArrayList<>();
    while (asked.size() < REQUESTS || !isLost.get()) {
      for (int i = 0; i < 3; i++) {
        asked.add(world.ask("shop", new Buy(asked.size())));
      }
      world.step();
    }
    cluster.awaitLossesKnown();
    world.step(2);
    machine.runUntil(() -> asked.stream().allMatch(CompletableFuture::isDone));

    int sold = 0;
    for (int customer = 0; customer < asked.size(); customer++) {
      Outcome<ValueList<Ticket>> outcome = asked.get(customer).join();
      if (customer % 3 == 2) {
        assertThat(outcome.refusal(Closed.class))
            .as("seed %d", seed)
            .contains(new Closed(sold + 1));
      } else {
        assertThat(outcome.result())
            .as("seed %d", seed)
            .containsExactly(new Ticket(customer, ++sold));
      }
    }
    assertThat(world.snapshot().dimension("shop").variables().get(SOLD)).isEqualTo(sold);
    cluster.closeFrom(2);
  }
}
