package dev.orrery.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Command;
import dev.orrery.Commands;
import dev.orrery.Field;
import dev.orrery.LongField;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.World;
import dev.orrery.runtime.Simulation;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A wait that could never end throws, in one JVM and on each node of a cluster. */
class WaitingForFuturesTest {
  private static final LongField COUNT = Field.ofLong("count");
  private static final Command<?> SET = Commands.set(COUNT, 1);

  /** What the hooks and the command do. */
  private static volatile Runnable inside = () -> {};

  private static final Model MODEL =
      Model.builder()
          .shared(COUNT)
          .commands(RunInside.class)
          .dimension("town", d -> d.onMessage(Knock.class, (dim, knock) -> inside.run()))
          .build();

  @TempDir Path temp;

  record Knock() {}

  record RunInside() implements Command<Boolean> {
    @Override
    public Boolean run(World world) {
      inside.run();
      return true;
    }
  }

  private static boolean waitsAreRefused(Simulation simulation) {
    assertThat(
            List.<CompletableFuture<?>>of(
                simulation.submit(SET),
                simulation.send("town", new Knock()),
                simulation.save(),
                simulation.save().thenApply(save -> 1)))
        .allSatisfy(
            future ->
                assertThatIllegalStateException()
                    .isThrownBy(future::join)
                    .withMessageContaining("called join()"));
    return true;
  }

  private static void checkHookAndCommand(Simulation simulation) {
    inside = () -> waitsAreRefused(simulation);
    CompletableFuture<Outcome<Void>> knock = simulation.send("town", new Knock());
    simulation.step();
    assertThat(simulation.execute(new RunInside())).isTrue();
    inside = () -> {};
    assertThat(knock.join().succeeded()).as(knock.join().reason()).isTrue();
  }

  private static void checkReaderAndCallback(Simulation simulation) {
    assertThat(simulation.<Boolean>read(view -> waitsAreRefused(simulation))).isTrue();
    assertThat(simulation.runUntil(view -> waitsAreRefused(simulation))).isTrue();

    CompletableFuture<?> joinsOutcome =
        simulation.send("town", new Knock()).thenRun(() -> simulation.submit(SET).join());
    CompletableFuture<Long> waitsAsItMay =
        simulation
            .send("town", new Knock())
            .thenApply(
                outcome -> {
                  simulation.execute(new RunInside());
                  return simulation.save().join().tick();
                });
    simulation.step();

    assertThatThrownBy(joinsOutcome::join)
        .hasCauseInstanceOf(IllegalStateException.class)
        .hasMessageContaining("thenCompose");
    assertThat(waitsAsItMay.join()).isEqualTo(simulation.tick());
    assertThat(simulation.submit(SET).join().succeeded()).isTrue();
  }

  @Test
  void oneJvmRefusesThemAndGoesOn() {
    try (Simulation simulation =
        Simulation.start(MODEL, LocalNodes.settings().saveFolder(temp).build())) {
      checkHookAndCommand(simulation);
      checkReaderAndCallback(simulation);
    }
  }

  @Test
  void aClusterRefusesThemAndGoesOn() {
    try (LocalNodes nodes = LocalNodes.of(MODEL, LocalNodes.settings().saveFolder(temp), 1)) {
      checkHookAndCommand(nodes.get(0));
      checkReaderAndCallback(nodes.get(0));
      checkReaderAndCallback(nodes.join());
    }
  }

  @Test
  void aRunEndsQuietlyIfAnotherNodeHasClosedFirst() {
    Model model = Model.builder().dimension("a", d -> {}).build();
    try (LocalNodes nodes = LocalNodes.of(model, LocalNodes.settings(), 2)) {
      nodes.get(0).close();
      ClusterNode.of(nodes.get(1)).awaitEnd();

      assertThat(nodes.get(1).runUntil(world -> false)).isFalse();
      nodes.get(1).close();
      assertThatThrownBy(nodes.get(1)::run).hasMessageContaining("closed");
    }
  }
}
