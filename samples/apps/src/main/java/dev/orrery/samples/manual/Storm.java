package dev.orrery.samples.manual;

import dev.orrery.Dimension;
import dev.orrery.Model;
import dev.orrery.game.TimeOfDay;
import dev.orrery.game.Weather;
import dev.orrery.runtime.Simulation;

/** Adds the time of day and the weather to a model, and changes them with commands. */
public class Storm {
  static void report(Dimension dim) {
    System.out.println("time " + TimeOfDay.of(dim).time() + ": " + Weather.of(dim).sky());
  }

  public static void main(String[] args) {
    Model model =
        Model.builder()
            .with(TimeOfDay::addTo)
            .with(Weather::addTo)
            .dimension("overworld", d -> d.onTick(Storm::report))
            .build();
    try (Simulation simulation = Simulation.start(model)) {
      simulation.execute(new TimeOfDay.SetTimeOfDay(6000));
      simulation.execute(new Weather.SetWeather(Weather.Sky.THUNDER, 2));
      simulation.step(3);
    }
  }
}
