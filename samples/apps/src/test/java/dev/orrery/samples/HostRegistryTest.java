package dev.orrery.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.inspector.Inspector;
import dev.orrery.runtime.Simulation;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;

/** The manual quotes this test. */
class HostRegistryTest {
  @Test
  void registryOfTheHostCountsTheTicks() {
    MeterRegistry registry = new SimpleMeterRegistry();
    try (Simulation simulation = Simulation.start(Caravans.model())) {
      Inspector.metrics(simulation, Tag.of("world", "lobby")).bindTo(registry);
      simulation.step(7);

      assertThat(registry.get("orrery.ticks").tag("world", "lobby").functionCounter().count())
          .isEqualTo(7);
    }
  }
}
