package dev.orrery.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.machine.Machine;
import dev.orrery.machine.Rig;
import dev.orrery.machine.SimulatedNetwork;
import dev.orrery.runtime.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What was sent in one term, and comes in the next, is dropped. */
class LateMessagesTest {
  private static final Kind PILGRIM = Kind.of("pilgrim");

  private final List<Long> departures = new ArrayList<>();
  private final List<Long> arrivals = new ArrayList<>();
  private final List<Prayer> prayers = new ArrayList<>();

  private final Model model =
      Model.builder()
          .kinds(PILGRIM)
          .dimension(
              "source",
              d ->
                  d.onTick(
                      dim -> {
                        departures.add(dim.tick());
                        dim.spawn(PILGRIM).teleportTo("shrine");
                      }))
          .dimension(
              "shrine",
              d ->
                  d.onArrival((dim, pilgrim, from) -> arrivals.add(dim.tick()))
                      .onMessage(Prayer.class, (dim, prayer) -> prayers.add(prayer)))
          .build();

  record Prayer(int number) {}

  /** A link keeps its order, so this takes two nodes of which neither leads. */
  @Test
  void travellersOfAnEarlierTermDoNotArrive() {
    Rig.start(rig -> rig.onMachine(1, machine -> loseANodeDuringATrip(rig, machine))).join();
    assertThat(departures).containsExactly(1L, 1L, 2L);
    assertThat(arrivals).containsExactly(1L, 2L);
  }

  @Test
  void inputForAnEarlierTermIsTakenOnlyWhenItIsSentAgain() {
    Rig.start(
            rig ->
                LongStream.rangeClosed(1, 10)
                    .forEach(
                        seed -> rig.onMachine(seed, machine -> prayDuringARecovery(rig, machine))))
        .join();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The hook shows what has come of each.
  private void prayDuringARecovery(Rig rig, Machine machine) {
    ScriptedCluster cluster = new ScriptedCluster(rig, model, 3, Settings.builder());
    SimulatedNode follower = cluster.nodes.get(1);
    List<Prayer> sent = IntStream.range(0, 50).mapToObj(Prayer::new).toList();
    prayers.clear();

    cluster.nodes.get(2).member.lose(SimulatedNetwork.Loss.KILLED);
    cluster.awaitLossesKnown();
    for (Prayer prayer : sent) {
      follower.simulation.send("shrine", prayer);
      machine.rest(5);
    }
    follower.simulation.step(1);
    cluster.closeFrom(follower);
    assertThat(prayers).isEqualTo(sent);
  }

  private void loseANodeDuringATrip(Rig rig, Machine machine) {
    ScriptedCluster cluster =
        new ScriptedCluster(
            rig,
            model,
            4,
            Settings.builder().set("orrery.cluster.placement", "source=n1,shrine=n2"));
    SimulatedNode leader = cluster.nodes.get(0);
    SimulatedNetwork.Member source = cluster.nodes.get(1).member;
    SimulatedNetwork.Member shrine = cluster.nodes.get(2).member;

    shrine.holdFramesFrom(source);
    Future<?> steps = leader.run(() -> leader.simulation.step(2));
    machine.runUntil(() -> departures.size() == 1);
    machine.rest(Integer.MAX_VALUE);
    cluster.nodes.get(3).member.lose(SimulatedNetwork.Loss.KILLED);
    machine.runUntil(() -> departures.size() == 2);
    shrine.releaseFrames();
    machine.runUntil(steps::isDone);
    cluster.closeFrom(leader);
  }
}
