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

/** The entries of all dimensions, and the directory that shows them as of the last boundary. */
public final class DimensionRegistry {
  public final Directory directory = new Directory();

  private final SortedMap<Integer, DimensionEntry> entries = new TreeMap<>();
  private final List<DimensionEntry> outOfDate = new ArrayList<>();
  private List<DimensionEntry> withInput = new ArrayList<>();

  /** Set from the stop hooks on. No dimension starts after that. */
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

  /** The entries, in the order of their ordinals. */
  public Collection<DimensionEntry> entries() {
    return entries.values();
  }

  /** The entry of a dimension, unless that has been removed. */
  public @Nullable DimensionEntry find(int ordinal) {
    return entries.get(ordinal);
  }

  /** The entry of that name, which must exist. */
  public DimensionEntry get(String name) {
    return Objects.requireNonNull(find(directory.get(name).ordinal()));
  }

  public void add(DimensionEntry entry) {
    entries.put(entry.ordinal, entry);
    entry.isRemoved = false;
    noteInput(entry);
    directory.put(entry.listing());
  }

  public void remove(DimensionEntry entry) {
    entries.remove(entry.ordinal);
    entry.isRemoved = true;

    directory.remove(entry.name);
  }

  /** Begins or ends a quarantine, which the directory shows from the next {@link #publish}. */
  public void setFailed(DimensionEntry entry, boolean failed) {
    entry.failed = failed;
    noteInput(entry);
    outOfDate.add(entry);
  }

  /** Notes that the next tick has something for a dimension. */
  void noteInput(int ordinal) {
    DimensionEntry entry = find(ordinal);
    if (entry != null) {
      noteInput(entry);
    }
  }

  private void noteInput(DimensionEntry entry) {
    if (!entry.hasInput) {
      entry.hasInput = true;
      withInput.add(entry);
    }
  }

  /** The dimensions that may have input for the next tick, in no order. */
  List<DimensionEntry> takeThoseWithInput() {
    if (withInput.isEmpty()) {
      return List.of();
    }
    List<DimensionEntry> taken = withInput;
    withInput = new ArrayList<>();
    taken.forEach(entry -> entry.hasInput = false);
    taken.removeIf(entry -> entry.isRemoved);
    return taken;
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
      entry.addMessage(message);
      noteInput(entry);
      if (entry.failed && entry.inboxSize() == Output.LIMIT) {
        outOfDate.add(entry);
      }
    }
  }
}
