package dev.orrery.internal.world;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.checksum.Coverage;
import dev.orrery.internal.checksum.ValueChecksum;
import dev.orrery.internal.checksum.WorldChecksum;
import dev.orrery.internal.host.JournalEntry;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.tick.EventLog;
import dev.orrery.internal.transaction.LiveWorld;
import dev.orrery.internal.value.Weight;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a run writes down and its replay must find: of the world, its events and its answers. */
final class Checksums {
  private static final int MAX_SHOWN_CELLS = 32;

  private final WorldChecksum world;
  private final ModelDef model;
  private Coverage coverage;
  private Hasher events = new Hasher();

  Checksums(LiveWorld live) {
    world = new WorldChecksum(live);
    model = live.world().shared().model();
    coverage = Coverage.of(model);
  }

  Coverage coverage() {
    return coverage;
  }

  /** Looks only at what another build knew. */
  void setCoverage(Coverage theirs) {
    coverage = theirs;
  }

  /** Orrery's own events follow from the rest, and may hold the words of a failure. */
  void add(EventLog.NumberedEvent event) {
    if (!event.isOrrerys()) {
      events.add(event.tick()).add(event.sequence()).add(event.from());
      events.add(ValueChecksum.of(event.value(), coverage));
    }
  }

  /** Those of this boundary. The events are counted afresh from here. */
  JournalEntry.Checksum take(long tick) {
    long ofEvents = events.value();
    events = new Hasher();
    return new JournalEntry.Checksum(world.at(tick, coverage), ofEvents);
  }

  long ofScripts() {
    Hasher hasher = new Hasher();
    model.extensions().forEach(extension -> extension.describe().values().forEach(hasher::add));
    return hasher.value();
  }

  long of(@Nullable Object answer) {
    return ValueChecksum.of(answer, coverage);
  }

  JournalEntry.AnswerCheck ofAnswer(@Nullable Object answer) {
    return new JournalEntry.AnswerCheck(of(answer), show(answer));
  }

  /** A command or an answer for people to read, if it is short. */
  static String show(@Nullable Object value) {
    try {
      return Weight.of(value, MAX_SHOWN_CELLS) > MAX_SHOWN_CELLS
          ? "a large " + Objects.requireNonNull(value).getClass().getSimpleName()
          : String.valueOf(value);
    } catch (RuntimeException fromItsToString) {
      return "a " + Objects.requireNonNull(value).getClass().getSimpleName();
    }
  }
}
