package dev.orrery.samples.bench;

import dev.orrery.runtime.Settings;
import dev.orrery.runtime.SimulationRuntime;
import dev.orrery.samples.StandardModel.Size;
import dev.orrery.samples.bench.peers.MasonTurns;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Whole runs of a standard model, with their setting up and their figures. */
final class StandardTrial {
  /** Huge runs are too few to estimate their spread from, and differ far less than this. */
  private static final double HUGE_SLACK = 0.01;

  private StandardTrial() {}

  /** Takes the names of a model and a size. */
  public static void main(String[] args) {
    Standard standard = Standard.valueOf(args[0].toUpperCase(Locale.ROOT));
    Size size = Size.valueOf(args[1].toUpperCase(Locale.ROOT));
    boolean isHuge = size == Size.HUGE;
    Function<Standard.Version, Outcomes> side =
        version ->
            new Outcomes(version, standard.sample.parameters(size), standard.sample.steps(size));
    try (SimulationRuntime runtime =
            SimulationRuntime.create(Settings.builder().threads(1).build());
        SimulationRuntime onTwo = SimulationRuntime.create(Settings.builder().threads(2).build())) {
      Map<String, Outcomes> sides = new LinkedHashMap<>();
      sides.put("ours", side.apply(standard.on(runtime)));
      sides.put("listed", side.apply(standard.onMason(MasonTurns.LISTED)));
      sides.put("arrays", side.apply(standard.arrays));
      if (!isHuge) {
        sides.put("scheduled", side.apply(standard.onMason(MasonTurns.SCHEDULED)));
      } else {
        standard
            .zoned()
            .ifPresent(model -> sides.put("zones", side.apply(Standard.on(onTwo, model))));
      }
      List<String> names = List.copyOf(sides.keySet());
      int zoned = names.indexOf("zones");
      int baselinesEnd = zoned < 0 ? names.size() : zoned;
      // Much of a small run is code that it calls once, which the compiler is slow to reach.
      Race.run(
          isHuge ? 1 : Trials.rounds(15, 40),
          isHuge ? Trials.rounds(1, 2) : Trials.rounds(5, 12),
          nanos -> {
            for (int i = 1; i < baselinesEnd; i++) {
              Trials.report(names.get(i), nanos[0] / 1e6, nanos[i] / 1e6);
              if (zoned >= 0) {
                Trials.report("zones-" + names.get(i), nanos[zoned] / 1e6, nanos[i] / 1e6);
              }
            }
          },
          sides.values().toArray(Runnable[]::new));
      Outcomes ours = Objects.requireNonNull(sides.remove("ours"));
      sides.values().forEach(other -> ours.checkAgainst(other, isHuge ? HUGE_SLACK : 0));
    }
  }
}
