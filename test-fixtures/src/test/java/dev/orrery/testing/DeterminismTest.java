package dev.orrery.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Dimension;
import dev.orrery.FailurePolicy;
import dev.orrery.Field;
import dev.orrery.LongField;
import dev.orrery.Model;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.opentest4j.AssertionFailedError;

class DeterminismTest {
  private static final LongField N = Field.ofLong("n");

  private final AtomicLong hidden = new AtomicLong();

  private static Model withSecondDimension(Consumer<Dimension> tick) {
    return Model.builder()
        .dimension(
            "honest",
            d -> d.variables(N).onTick(dim -> dim.variables().add(N, dim.random("r").nextInt(9))))
        .dimension("second", d -> d.variables(N).onTick(tick))
        .build();
  }

  @Test
  void honestModelPassesOnEveryThreadCountAskedFor() {
    Determinism.of(withSecondDimension(dim -> hidden.incrementAndGet()))
        .withSeed(7)
        .onThreads(1, 3)
        .assertOneResult(10);

    assertThat(hidden).hasValue(30);
  }

  @Test
  void hiddenStateIsReportedAtTheFirstTickAndDimensionThatDiffer() {
    Model model =
        withSecondDimension(
            dim -> dim.variables().set(N, dim.tick() < 4 ? 0 : hidden.incrementAndGet()));

    assertThatThrownBy(() -> Determinism.of(model).assertOneResult(10))
        .isInstanceOf(AssertionFailedError.class)
        .hasMessageContaining("on 1 thread first differs")
        .hasMessageContaining("at tick 4, in dimension \"second\"");
  }

  @Test
  void failureThatOnlyAParallelRunHasIsADifference() {
    Thread test = Thread.currentThread();
    Model model =
        withSecondDimension(
            dim -> assertThat(dim.tick() < 2 || Thread.currentThread() == test).isTrue());

    for (FailurePolicy policy : FailurePolicy.values()) {
      assertThatThrownBy(() -> Determinism.of(model).withFailurePolicy(policy).assertOneResult(5))
          .isInstanceOf(AssertionFailedError.class)
          .hasMessageContaining("at tick 2, in dimension \"second\"");
    }
  }
}
