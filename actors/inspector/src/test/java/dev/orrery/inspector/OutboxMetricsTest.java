package dev.orrery.inspector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.orrery.Model;
import org.junit.jupiter.api.Test;

class OutboxMetricsTest {
  private static final String BACKLOG = "orrery_outbox_backlog{outbox='mail'}";
  private static final String AGE = "orrery_outbox_age_seconds{outbox='mail'}";

  record Letter(long tick) {}

  @Test
  void backlogShowsWithItsLimitAndItsAgeUntilItIsConsumed() {
    Model model =
        Model.builder()
            .outbox("mail", 50, Letter.class)
            .dimension("a", d -> d.onTick(dim -> dim.emit(new Letter(dim.tick()))))
            .build();
    try (Watched world = new Watched(model)) {
      world.simulation.step(3);
      assertThat(world.scrape())
          .containsEntry(BACKLOG, 3.0)
          .containsEntry("orrery_outbox_limit{outbox='mail'}", 50.0);
      double age = world.scrape().get(AGE);
      await().until(() -> world.scrape().get(AGE) > age);

      world.simulation.consume("mail", Letter.class, (key, letter) -> {});
      await().until(() -> world.simulation.backlog("mail") == 0);
      assertThat(world.scrape()).containsEntry(BACKLOG, 0.0).containsEntry(AGE, 0.0);
    }
  }
}
