package dev.orrery.persistence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Dimension;
import dev.orrery.Field;
import dev.orrery.LocalSimulation;
import dev.orrery.LongField;
import dev.orrery.Model;
import org.junit.jupiter.api.Test;

class SavedSleepTest {
  private static final LongField SUM_OF_TICKS = Field.ofLong("sumOfTicks");

  record Alarm() {}

  private static void doze(Dimension dim) {
    dim.variables().add(SUM_OF_TICKS, dim.tick());
    dim.sleep();
  }

  @Test
  void sleeperIsLoadedAsleepAndWakesByItsTimer() {
    Model model =
        Model.builder()
            .dimension(
                "bed",
                d ->
                    d.variables(SUM_OF_TICKS)
                        .onCreate(dim -> dim.setTimer(100, new Alarm()))
                        .onTimer(Alarm.class, (dim, alarm) -> {})
                        .onTick(SavedSleepTest::doze))
            .build();
    LocalSimulation world = LocalSimulation.start(model);
    try (Saves saves = Saves.in(SaveStore.inMemory(), 1)) {
      saves.write(world.snapshot());
      world.step(3);
      saves.write(world.snapshot());

      LocalSimulation loaded = LocalSimulation.start(saves.loadNewest(model).orElseThrow());
      assertThat(loaded.snapshot().dimension("bed").isAsleep()).isTrue();
      loaded.step(200);

      assertThat(loaded.snapshot().dimension("bed").variables().get(SUM_OF_TICKS))
          .isEqualTo(1 + 100);
    }
  }
}
