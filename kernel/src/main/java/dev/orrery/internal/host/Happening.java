package dev.orrery.internal.host;

import dev.orrery.Command;
import dev.orrery.ValueList;
import dev.orrery.internal.dimension.Mail;

/** One entry of a journal: something that a model could not work out again, or a check on it. */
public sealed interface Happening {
  /** The journal starts. These ordinals have had no start hooks, being in quarantine. */
  record Began(ValueList<Integer> unstarted) implements Happening {}

  /** A tick was completed with this mail. */
  record Ticked(long tick, ValueList<Mailbag> mail) implements Happening {}

  /** A host's command succeeded. */
  record Ran(Command<?> command) implements Happening {}

  /** A host's command failed, which left no trace but its event. */
  record Failed(String command, String reason) implements Happening {}

  /** The world had this fingerprint, when sampled with that stride. */
  record Checked(long stride, long fingerprint) implements Happening {}

  /** One dimension's mail. */
  record Mailbag(int ordinal, ValueList<Mail> mail) {}
}
