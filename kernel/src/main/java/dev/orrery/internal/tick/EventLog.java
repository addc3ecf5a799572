package dev.orrery.internal.tick;

import dev.orrery.Event;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.outbox.Outboxes;
import dev.orrery.internal.shard.Teleports;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Numbers events, and holds them until what made them is complete. Every event takes its number
 * whether or not anyone listens, but those of teleports are made only for a listener.
 */
public final class EventLog {
  private final List<Held> held = new ArrayList<>();
  private final Outboxes outboxes;
  private long tick;
  private long nextSequence;
  private long run;
  private boolean replaying;
  private Consumer<NumberedEvent> observer = event -> {};

  /** How many of those held are of work that is complete. */
  private int complete;

  private sealed interface Held {}

  /** One event. */
  public record NumberedEvent(
      long run, long tick, long sequence, String from, Record value, boolean isReplay)
      implements Held, Event<Record> {
    /** Whether it is one of those that {@link Event} declares. */
    public boolean isOrrerys() {
      return value.getClass().getEnclosingClass() == Event.class;
    }

    public NumberedEvent inRun(long other) {
      return new NumberedEvent(other, tick, sequence, from, value, isReplay);
    }

    @Override
    public Optional<String> dimension() {
      return from.equals(Names.WORLD) ? Optional.empty() : Optional.of(from);
    }

    @Override
    public String toString() {
      return tick
          + "."
          + sequence
          + " "
          + value
          + dimension().map(name -> " from " + Names.quote(name)).orElse("");
    }
  }

  private record Many(
      long run, long tick, long firstSequence, Teleports teleports, boolean isReplay)
      implements Held {}

  public EventLog(long tick, long nextSequence, Outboxes outboxes) {
    this.outboxes = outboxes;
    this.tick = tick;
    this.nextSequence = nextSequence;
  }

  /** The tick whose events are being numbered. */
  public long tick() {
    return tick;
  }

  public long nextSequence() {
    return nextSequence;
  }

  /** Says which run the events to come are of, and whether a replay makes them. */
  public void setRun(long number, boolean isReplay) {
    run = number;
    replaying = isReplay;
  }

  /** Shows each event to the journal's checks as it is numbered, but for those of teleports. */
  public void setObserver(Consumer<NumberedEvent> only) {
    observer = only;
  }

  /** Whether any event is held that is of that class. */
  public boolean holds(Class<?> type, boolean withTeleports) {
    for (Held next : held) {
      if (next instanceof NumberedEvent one ? type.isInstance(one.value) : withTeleports) {
        return true;
      }
    }
    return false;
  }

  void startTick(long newTick) {
    tick = newTick;
    nextSequence = 0;
  }

  public void add(String from, Record value) {
    NumberedEvent event = new NumberedEvent(run, tick, nextSequence++, from, value, replaying);
    held.add(event);
    observer.accept(event);
    // A replay takes the outboxes' entries from the journal.
    if (!replaying) {
      outboxes.add(value);
    }
  }

  void add(Teleports teleports) {
    held.add(new Many(run, tick, nextSequence, teleports, replaying));
    nextSequence += teleports.counts().departed();
  }

  /** Says that the events so far stand, whatever fails before they are released. */
  public void markComplete() {
    complete = held.size();
  }

  /** Forgets the events of work that will never be complete. */
  public void dropUnfinished() {
    held.subList(complete, held.size()).clear();
  }

  public void drop() {
    held.clear();
    complete = 0;
  }

  public void release(boolean withTeleports, Consumer<Event<Record>> action) {
    for (Held next : held) {
      if (next instanceof NumberedEvent one) {
        action.accept(one);
      } else if (withTeleports && next instanceof Many many) {
        long[] sequence = {many.firstSequence};
        many.teleports.forEachEvent(
            value ->
                action.accept(
                    new NumberedEvent(
                        many.run, many.tick, sequence[0]++, Names.WORLD, value, many.isReplay)));
      }
    }
    drop();
  }
}
