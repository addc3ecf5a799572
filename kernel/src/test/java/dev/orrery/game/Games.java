package dev.orrery.game;

import dev.orrery.Dimension;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import java.util.function.Consumer;

/** Small worlds that the tests share. */
final class Games {
  private Games() {}

  static LocalSimulation start(Consumer<Model.Builder> parts) {
    return start(parts, dim -> {});
  }

  static LocalSimulation start(Consumer<Model.Builder> parts, Consumer<Dimension> tick) {
    return LocalSimulation.start(
        Model.builder().with(parts).dimension("home", d -> d.onTick(tick)).build());
  }
}
