package dev.orrery.inspector;

import static dev.orrery.inspector.Watched.model;
import static dev.orrery.inspector.Watched.settings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.orrery.Job;
import dev.orrery.Model;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class JobBacklogTest {
  private static final String POOL = "{actor='java-worker-pool',role='java-worker'}";

  @Test
  void mailboxOfTheWorkerPoolHoldsTheJobsThatWait() {
    CountDownLatch gate = new CountDownLatch(1);
    Model model =
        model()
            .dimension(
                "a",
                d ->
                    d.onTick(
                        dim -> {
                          for (int i = 0; i < 56; i++) {
                            dim.startJob(
                                context -> gate.await(1, TimeUnit.MINUTES), (own, outcome) -> {});
                          }
                          dim.cancelJob(dim.startJob(context -> true, (own, outcome) -> {}));
                        }))
            .build();

    try (Watched world = new Watched(model, settings().jobWorkers(2))) {
      world.simulation.step(1);

      await()
          .untilAsserted(
              () ->
                  assertThat(world.scrape())
                      .containsEntry("orrery_jobs_running{lane='java'}", 2.0)
                      .containsEntry("orrery_jobs_queued{lane='java'}", 54.0)
                      .containsEntry("orrery_actor_mailbox_size" + POOL, 54.0));
      assertThat(world.json("/api/actors"))
          .contains("{'name':'java-worker-pool','role':'java-worker','mailboxSize':54,");
      assertThat(world.scrape().get("orrery_actor_mailbox_wait_seconds_total" + POOL)).isPositive();

      gate.countDown();

      await()
          .untilAsserted(
              () ->
                  assertThat(world.scrape())
                      .containsEntry("orrery_jobs_running{lane='java'}", 0.0)
                      .containsEntry("orrery_actor_mailbox_size" + POOL, 0.0));
    }
  }

  @Test
  void observerThatComesLateSeesTheJobsThatWait() throws InterruptedException {
    CountDownLatch running = new CountDownLatch(1);
    Job<Boolean> held =
        context -> {
          running.countDown();
          return new CountDownLatch(1).await(1, TimeUnit.MINUTES);
        };
    Model model =
        model()
            .dimension("a", d -> d.onTick(dim -> dim.startJob(held, (own, outcome) -> {})))
            .build();
    MeterRegistry registry = new SimpleMeterRegistry();

    try (Simulation simulation =
        Simulation.start(model, Settings.builder().threads(1).jobWorkers(1).build())) {
      simulation.step(1);
      assertThat(running.await(1, TimeUnit.MINUTES)).isTrue();
      simulation.step(3);

      Inspector.metrics(simulation).bindTo(registry);

      Gauge depth =
          registry.get("orrery.actor.mailbox.size").tag("actor", "java-worker-pool").gauge();
      await().untilAsserted(() -> assertThat(depth.value()).isEqualTo(3));
    }
  }
}
