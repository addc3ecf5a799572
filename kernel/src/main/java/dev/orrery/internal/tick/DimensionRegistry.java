package dev.orrery.internal.tick;

import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.dimension.Output;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The seats of all dimensions, and the directory that shows them as of the last boundary. */
public final class DimensionRegistry {
  public final Directory directory = new Directory();

  final ActiveSet activeSet = new ActiveSet();

  private final SortedMap<Integer, DimensionEntry> entries = new TreeMap<>();
  private final List<DimensionEntry> outOfDate = new ArrayList<>();

  /** Set from the round of the stop hooks on. No dimension starts after that. */
  private boolean closing;

  public boolean isClosing() {
    return closing;
  }

  public void close() {
    closing = true;
    entries.values().forEach(entry -> entry.started = false);
  }

  /** For a replay, which may go on from a stop to the next start. */
  public void reopen() {
    closing = false;
  }

  /** The seats, in the order of their ordinals. */
  public Collection<DimensionEntry> entries() {
    return entries.values();
  }

  /** The seat of a dimension, unless that has been removed. */
  public @Nullable DimensionEntry find(int ordinal) {
    return entries.get(ordinal);
  }

  /** Whether a dimension is there, and not in quarantine. */
  public boolean ticks(int ordinal) {
    DimensionEntry entry = find(ordinal);
    return entry != null && !entry.failed;
  }

  /** The seat of that name, which must exist. */
  public DimensionEntry get(String name) {
    return Objects.requireNonNull(find(directory.get(name).ordinal()));
  }

  public void add(DimensionEntry entry) {
    entries.put(entry.ordinal, entry);
    activeSet.rouse(entry);
    directory.put(entry.listing());
  }

  public void remove(DimensionEntry entry) {
    entries.remove(entry.ordinal);
    activeSet.rest(entry, Long.MAX_VALUE);
    directory.remove(entry.name);
  }

  /** Begins or ends a quarantine, which the directory shows from the next {@link #publish}. */
  public void setFailed(DimensionEntry entry, boolean failed) {
    entry.failed = failed;
    activeSet.rouse(entry);
    outOfDate.add(entry);
  }

  /** Gives a dimension a task in the next tick, since it may have something to do. */
  public void rouse(int ordinal) {
    DimensionEntry entry = find(ordinal);
    if (entry != null) {
      activeSet.rouse(entry);
    }
  }

  /** Those with a task in a tick, by ordinal. The caller must not keep the list. */
  public List<DimensionEntry> dueIn(long tick) {
    return activeSet.dueIn(tick);
  }

  /** Learns from a complete round who will have work after the tick under way. */
  public void heed(Round round, long tick) {
    for (int position = 0; position < round.size(); position++) {
      long idleUntil = round.report(position).idleUntil();
      if (round.phase() != Round.Phase.TICK) {
        rouse(round.ordinal(position));
      } else if (idleUntil > tick + 1) {
        activeSet.rest(Objects.requireNonNull(find(round.ordinal(position))), idleUntil);
      }
    }
  }

  /** Brings the directory up to date. No dimension may have a task. */
  public void publish() {
    for (int i = 0; i < outOfDate.size(); i++) {
      directory.put(outOfDate.get(i).listing());
    }
    outOfDate.clear();
  }

  /** Puts a message into an inbox, unless its dimension has been removed. */
  public void deliver(int ordinal, Record message) {
    DimensionEntry entry = find(ordinal);
    if (entry != null) {
      entry.inbox.add(message);
      activeSet.rouse(entry);
      if (entry.failed && entry.inbox.size() == Output.LIMIT) {
        outOfDate.add(entry);
      }
    }
  }
}
