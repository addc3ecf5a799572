package dev.orrery.samples.server;

import dev.orrery.Command;
import dev.orrery.Outcome;
import dev.orrery.World;

/**
 * Runs one line of the console's language, and answers with its reply. It is the same command
 * whether the console, a command block, the schedule or an operator's chat gives it.
 */
public record ConsoleLine(String text) implements Command<String> {
  @Override
  public String run(World world) {
    return Language.parseForWorld(text).run(world);
  }

  static String describe(Outcome<String> outcome) {
    return outcome.succeeded() ? outcome.result() : describeTrouble(outcome);
  }

  /** What is not durable has still happened, so the operator must not be led to repeat it. */
  static String describeTrouble(Outcome<?> outcome) {
    boolean happened = outcome.status() == Outcome.Status.NOT_DURABLE;
    return (happened ? "warning: " : "error: ") + outcome.reason();
  }
}
