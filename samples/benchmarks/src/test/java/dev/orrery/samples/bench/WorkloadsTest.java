package dev.orrery.samples.bench;

import static org.assertj.core.api.Assertions.assertThatCode;

import dev.orrery.samples.bench.wide.Workload;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WorkloadsTest {
  @ParameterizedTest
  @MethodSource("dev.orrery.samples.bench.wide.Workload#all")
  void bothSidesDoTheSameWork(Workload.Sizes sizes) {
    try (Workload workload = sizes.ofSize().apply(sizes.small())) {
      assertThatCode(() -> WideTrial.checkSameWork(sizes.name(), workload))
          .doesNotThrowAnyException();
    }
  }
}
