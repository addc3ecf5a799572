package dev.orrery.samples.manual;

import dev.orrery.Model;
import dev.orrery.inspector.Inspector;
import dev.orrery.runtime.Simulation;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;

/** Serves the inspector on a free port, and reads one of its metrics. */
public class Scrape {
  public static void main(String[] args) throws IOException {
    Model model = Model.builder().dimension("overworld", d -> {}).build();
    try (Simulation simulation = Simulation.start(model)) {
      URI dashboard = Inspector.serve(simulation, 0).uri(); // 0 takes any free port
      simulation.step(7);

      try (InputStream in = dashboard.resolve("metrics").toURL().openStream()) {
        String metrics = new String(in.readAllBytes(), StandardCharsets.UTF_8);
        metrics
            .lines()
            .filter(m -> m.startsWith("orrery_ticks_total"))
            .forEach(System.out::println);
      }
    }
  }
}
