package dev.orrery.views;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.orrery.Box;
import dev.orrery.LocalSimulation;
import dev.orrery.ViewSpec;
import dev.orrery.machine.Rig;
import dev.orrery.machine.SimulatedNetwork;
import dev.orrery.oracle.ScriptedCluster;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterViewsTest {
  @ParameterizedTest
  @CsvSource({"TORUS, 0", "UNBOUNDED, 1", "CUBE, 0"})
  void viewsFollowTheirEntitiesFromNodeToNodeAndOutlastTheLossOfOne(Fair.Shape shape, int lost) {
    Fair fair = new Fair(shape);
    Rig.start(rig -> rig.onMachine(1, machine -> watch(rig, fair, lost))).join();
  }

  private static void watch(Rig rig, Fair fair, int lost) {
    Settings.Builder settings =
        Settings.builder().seed(7).set("orrery.cluster.placement", "east=n1,west=n2");
    ScriptedCluster cluster = new ScriptedCluster(rig, fair.model(), 3, settings);
    Simulation host = cluster.simulationOn(2);
    try (LocalSimulation unwatched = LocalSimulation.start(fair.model(), 7)) {
      Audience audience = new Audience(fair, host, 7);
      for (int tick = 0; tick < 30; tick++) {
        if (tick == 15) {
          cluster.lose(lost, SimulatedNetwork.Loss.KILLED);
        }
        host.step();
        unwatched.step();
        audience.pollAndCompareWith(unwatched.snapshot());
      }

      assertThat(audience.compared).isGreaterThan(500);
      assertThat(host.snapshot().stateHash()).isEqualTo(unwatched.snapshot().stateHash());
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> host.openView(ViewSpec.of("eest", Box.sized(1, 1))))
        .withMessageContaining("eest");
    cluster.closeFrom(2);
  }
}
