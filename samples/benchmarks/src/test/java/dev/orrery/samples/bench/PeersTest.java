package dev.orrery.samples.bench;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Parameters;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.SimulationRuntime;
import dev.orrery.samples.Flocking;
import dev.orrery.samples.Schelling;
import dev.orrery.samples.StandardModel;
import dev.orrery.samples.WolfSheep;
import dev.orrery.samples.bench.peers.MasonTurns;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A ratio means something only if both sides follow the same rules. */
class PeersTest {
  private static Outcomes runs(Standard.Version version, Parameters size, int steps) {
    Outcomes outcomes = new Outcomes(version, size, steps);
    IntStream.range(0, 150).forEach(seed -> outcomes.run());
    return outcomes;
  }

  @ParameterizedTest
  @EnumSource(Standard.class)
  void masonAndArraysComeOutAsOrreryDoesAndOtherRulesDoNot(Standard standard) {
    // Early, while the runs are still alike, and a slip in the rules shows most.
    int steps = standard.sample.steps(StandardModel.Size.SMALL) / 5;
    Parameters other =
        switch (standard) {
          case SCHELLING -> Parameters.of(Schelling.NEEDED, 4);
          case FLOCKING -> Parameters.of(Flocking.BIRDS, 50);
          case WOLFSHEEP -> Parameters.of(WolfSheep.REGROWTH, 18);
        };
    try (SimulationRuntime runtime = SimulationRuntime.create(Settings.load())) {
      Outcomes ours = runs(standard.on(runtime), Parameters.NONE, steps);

      for (MasonTurns turns : MasonTurns.values()) {
        ours.checkAgainst(runs(standard.onMason(turns), Parameters.NONE, steps));
      }
      ours.checkAgainst(runs(standard.arrays, Parameters.NONE, steps));
      assertThatThrownBy(() -> ours.checkAgainst(runs(standard.arrays, other, steps)))
          .hasMessageContaining("has means of");
    }
  }
}
