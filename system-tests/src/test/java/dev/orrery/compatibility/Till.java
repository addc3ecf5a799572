package dev.orrery.compatibility;

import static org.awaitility.Awaitility.await;

import dev.orrery.Commands;
import dev.orrery.Model;
import dev.orrery.Stepper;
import dev.orrery.Subscription;

/**
 * The model of the exhibits of an outbox, which must never change. Its saves and its journal have
 * events that wait, and the journal acknowledges the first few.
 */
final class Till {
  static final String OUTBOX = "receipts";

  /** The ticks whose events wait at the crash. */
  static final long FIRST_WAITING = 5;

  static final long LAST_WAITING = 8;

  record Rung(long tick) {}

  private Till() {}

  static Model model() {
    return Model.builder()
        .outbox(OUTBOX, Rung.class)
        .dimension("till", d -> d.onTick(dim -> dim.emit(new Rung(dim.tick()))))
        .build();
  }

  static void play(Stepper world, Runnable save) {
    world.step(2);
    save.run();
    world.step(FIRST_WAITING - 3);
    Subscription consumer = world.consume(OUTBOX, Rung.class, (key, rung) -> {});
    await().until(() -> world.backlog(OUTBOX) == 0);
    consumer.close();
    world.step(2);
    save.run();
    world.step(2);
    // Its outcome waits until the ticks are in the journal.
    world.execute(Commands.addTeam("cashiers"));
  }
}
