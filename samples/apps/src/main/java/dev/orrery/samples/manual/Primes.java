package dev.orrery.samples.manual;

import dev.orrery.DimensionBuilder;
import dev.orrery.Job;
import dev.orrery.JobContext;
import dev.orrery.Model;
import dev.orrery.runtime.Simulation;

/** Starts a named job that is due three ticks later. */
public class Primes {
  record CountPrimes(int limit) implements Job<Integer> {
    @Override
    public Integer run(JobContext context) {
      int count = 0;
      for (int n = 2; n <= limit && !context.isCancelled(); n++) {
        int divisor = 2;
        while (divisor * divisor <= n && n % divisor != 0) divisor++;
        if (divisor * divisor > n) count++;
      }
      return count;
    }
  }

  static void study(DimensionBuilder study) {
    study.onCreate(dim -> dim.startJob(3, new CountPrimes(100_000)));
    study.onJob(
        CountPrimes.class,
        (dim, job, outcome) -> System.out.println("tick " + dim.tick() + ": " + outcome.result()));
  }

  public static void main(String[] args) {
    Model model = Model.builder().dimension("study", Primes::study).build();
    try (Simulation simulation = Simulation.start(model)) {
      simulation.step(5);
    }
  }
}
