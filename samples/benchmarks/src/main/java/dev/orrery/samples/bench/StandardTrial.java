package dev.orrery.samples.bench;

import dev.orrery.Parameters;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.SimulationRuntime;
import dev.orrery.samples.bench.peers.MasonTurns;
import java.util.List;
import java.util.Locale;

/** Whole runs of a standard model, with their setting up and their figures, on one thread. */
final class StandardTrial {
  private StandardTrial() {}

  /** Takes the model's name, and "small" or "large". */
  public static void main(String[] args) {
    Standard standard = Standard.valueOf(args[0].toUpperCase(Locale.ROOT));
    Parameters size = args[1].equals("large") ? standard.large : Parameters.NONE;
    try (SimulationRuntime runtime =
        SimulationRuntime.create(Settings.builder().threads(1).build())) {
      Outcomes ours = new Outcomes(standard.on(runtime), size, standard.steps);
      Outcomes scheduled =
          new Outcomes(standard.onMason(MasonTurns.SCHEDULED), size, standard.steps);
      Outcomes listed = new Outcomes(standard.onMason(MasonTurns.LISTED), size, standard.steps);
      Outcomes arrays = new Outcomes(standard.arrays, size, standard.steps);
      // Much of a run is code that it calls once, which the compiler is slow to reach.
      Race.run(
          Trials.rounds(15, 40),
          Trials.rounds(5, 12),
          nanos -> {
            Trials.report("scheduled", nanos[0] / 1e6, nanos[1] / 1e6);
            Trials.report("listed", nanos[0] / 1e6, nanos[2] / 1e6);
            Trials.report("arrays", nanos[0] / 1e6, nanos[3] / 1e6);
          },
          ours,
          scheduled,
          listed,
          arrays);
      List.of(scheduled, listed, arrays).forEach(ours::checkAgainst);
    }
  }
}
