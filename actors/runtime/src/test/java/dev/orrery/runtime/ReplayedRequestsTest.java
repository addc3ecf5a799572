package dev.orrery.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.RefusedException;
import dev.orrery.Request;
import dev.orrery.WorldView;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class ReplayedRequestsTest {
  private static final IntField TOTAL = Field.ofInt("total");

  private final Settings.Builder journaled =
      Settings.builder().threads(2).journal(SaveSettings.Journal.ON);
  private final ListAppender<ILoggingEvent> log = new ListAppender<>();
  private Settings afterCrash;
  private String hash;

  record Add(int amount) implements Request<Integer> {}

  /** The factor changes only the answers, and the limit only what is refused. */
  private static Model model(int factor, int limit) {
    return Model.builder()
        .dimension(
            "a",
            d ->
                d.variables(TOTAL)
                    .onRequest(
                        Add.class,
                        (dim, add) -> {
                          int total = dim.variables().add(TOTAL, add.amount);
                          if (total > limit) {
                            throw new RefusedException("too much");
                          }
                          return factor * total;
                        }))
        .build();
  }

  @BeforeEach
  void askAndCrash() throws IOException {
    SteeredStore store = new SteeredStore();
    Logger logger = (Logger) LoggerFactory.getLogger("dev.orrery.internal.dimension");
    log.start();
    logger.addAppender(log);
    try (Simulation simulation =
        Simulation.start(model(1, 10), journaled.saveStore(store).build())) {
      CompletableFuture<Outcome<Integer>> refused = simulation.ask("a", new Add(50));
      CompletableFuture<Outcome<Integer>> answered = simulation.ask("a", new Add(7));
      simulation.step();
      assertThat(refused.join().status()).isEqualTo(Outcome.Status.REFUSED);
      assertThat(answered.join().result()).isEqualTo(7);
      hash = simulation.read(WorldView::stateHash);
      afterCrash = journaled.saveStore(store.copy()).build();
    } finally {
      logger.detachAppender(log);
    }
  }

  @Test
  void refusalIsNotLoggedAndStaysUndoneUnderRulesThatWouldAllowIt() {
    try (Simulation simulation = Simulation.start(model(1, 100), afterCrash)) {
      assertThat(simulation.snapshot().stateHash()).isEqualTo(hash);
    }
    assertThat(log.list).isEmpty();
  }

  @Test
  void replayThatGivesAnotherAnswerIsRefused() {
    assertThatThrownBy(() -> Simulation.start(model(2, 10), afterCrash))
        .hasMessageContaining(
            "request \"Add[amount=7]\" had another answer, and now answers \"14\"");
  }

  @Test
  void replayThatRefusesWhatWasAnsweredIsRefused() {
    assertThatThrownBy(() -> Simulation.start(model(1, 5), afterCrash))
        .hasMessageContaining("had been handled, and now fails: \"too much\"");
  }
}
