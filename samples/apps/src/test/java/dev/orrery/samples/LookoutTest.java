package dev.orrery.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.runtime.Simulation;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import org.junit.jupiter.api.Test;

class LookoutTest {
  @Test
  void bothWaysShowTheTicks() throws IOException {
    MeterRegistry registry = new SimpleMeterRegistry();
    try (Simulation simulation = Simulation.start(new Portals(2, 100, 0.1).model())) {
      URI dashboard = Lookout.serve(simulation, 0);
      Lookout.report(simulation, registry);
      simulation.step(7);

      try (InputStream metrics = dashboard.resolve("metrics").toURL().openStream()) {
        assertThat(metrics).asString(UTF_8).contains("orrery_ticks_total 7.0");
      }
      assertThat(registry.get("orrery.ticks").tag("world", "lobby").functionCounter().count())
          .isEqualTo(7);
    }
  }
}
