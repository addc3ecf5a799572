package dev.orrery.samples.bench;

import dev.orrery.samples.bench.wide.Workload;
import java.util.List;

/** Runs the workloads in one JVM, so that each finds the library compiled as the others left it. */
final class WideTrial {
  private WideTrial() {}

  /** Takes the names of some workloads, or none for all. */
  public static void main(String[] args) {
    for (Workload.Sizes each : Workload.all()) {
      if (args.length == 0 || List.of(args).contains(each.name())) {
        race(each.name() + "-large", each.ofSize().apply(each.large()));
        race(each.name() + "-small", each.ofSize().apply(each.small()));
      }
    }
  }

  private static void race(String name, Workload workload) {
    try (workload) {
      checkSameWork(name, workload);
      Race.run(
          Trials.rounds(3, 7),
          Trials.rounds(3, 5),
          nanos -> Trials.report(name, nanos[0] / 1e3, nanos[1] / 1e3),
          workload::ours,
          workload::plain);
    }
  }

  /** Throws unless a new workload's two sides have the same result after two units. */
  static void checkSameWork(String name, Workload workload) {
    for (int unit = 0; unit < 2; unit++) {
      workload.ours();
      workload.plain();
    }
    double ours = workload.ourResult();
    double plain = workload.plainResult();
    Duel.check(ours == plain && ours != 0, name + " gives " + ours + ", against " + plain);
  }
}
