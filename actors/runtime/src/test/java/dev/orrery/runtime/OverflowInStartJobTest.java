package dev.orrery.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Dimension;
import dev.orrery.HookException;
import dev.orrery.Job;
import dev.orrery.JobContext;
import dev.orrery.Model;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** A hook that recurses while it starts jobs overflows its stack somewhere inside Orrery. */
class OverflowInStartJobTest {
  record One() implements Job<Integer> {
    @Override
    public Integer run(JobContext context) {
      return 1;
    }
  }

  @Test
  void onlyItsOwnSimulationFailsWhereverTheStackEnds() {
    try (SimulationRuntime runtime = SimulationRuntime.create(Settings.builder().build());
        Simulation neighbour = runtime.start(model(dim -> dim.startJob(1, new One())))) {
      for (int padding = 0; padding < 200; padding++) {
        int frames = padding;
        try (Simulation faulty = runtime.start(model(dim -> recurse(dim, frames)))) {
          assertThatThrownBy(faulty::step)
              .isInstanceOf(HookException.class)
              .hasRootCauseInstanceOf(StackOverflowError.class);
        }
        neighbour.step(2);
      }
      assertThat(neighbour.failure()).isEmpty();
    }
  }

  private static Model model(Consumer<Dimension> onTick) {
    return Model.builder()
        .dimension("a", d -> d.onTick(onTick).onJob(One.class, (dim, job, outcome) -> {}))
        .build();
  }

  private static void recurse(Dimension dim, int padding) {
    if (padding <= 0) {
      dim.startJob(1, new One());
    }
    recurse(dim, padding - 1);
  }
}
