package dev.orrery.internal.tick;

import dev.orrery.internal.base.ChangeSignal;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.model.TypeDef;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the boundary keeps about one dimension. It holds none of the dimension's contents. */
public final class DimensionEntry {
  public final int ordinal;
  public final String name;
  public final TypeDef type;
  boolean failed;

  /** The messages that wait for the dimension's next tick. */
  private List<Record> inbox;

  /** Whether a snapshot or a task has the inbox too, so that it must be copied to be changed. */
  private boolean isInboxShared = true;

  private long inboxRewrites;
  private final ChangeSignal arrivals = new ChangeSignal();

  // These two are the registry's.
  boolean hasInput;
  boolean isRemoved;

  /** Whether it has had its start hooks in this simulation, and not yet its stop hooks. */
  public boolean started;

  /**
   * Whether those start hooks ran in another shard, and quarantine has kept them from being
   * rehearsed where it is now.
   */
  public boolean startedElsewhere;

  /** An entry as a value. */
  public record Info(
      int ordinal,
      String name,
      TypeDef type,
      boolean failed,
      boolean started,
      boolean startedElsewhere,
      List<Record> inbox) {
    /** That of a dimension whose hooks have yet to run. */
    public static Info fresh(int ordinal, TypeDef.DimensionSpec spec) {
      return new Info(ordinal, spec.name(), spec.type(), false, false, false, List.of());
    }
  }

  public DimensionEntry(DimensionState state, List<Record> inbox) {
    this(
        new Info(
            state.contents().ordinal,
            state.name(),
            state.type(),
            state.quarantine() != null,
            false,
            false,
            inbox));
  }

  public DimensionEntry(Info info) {
    ordinal = info.ordinal;
    name = info.name;
    type = info.type;
    failed = info.failed;
    started = info.started;
    startedElsewhere = info.startedElsewhere;
    inbox = info.inbox;
  }

  public Info info() {
    return new Info(ordinal, name, type, failed, started, startedElsewhere, messages());
  }

  public boolean isQuarantined() {
    return failed;
  }

  /** Whether its layers may leave memory. */
  public boolean hasKeepers() {
    return type.hasKeepers();
  }

  public int inboxSize() {
    return inbox.size();
  }

  /** One of the messages that wait. Unlike {@link #messages}, it costs the next one no copy. */
  public Record messageAt(int index) {
    return inbox.get(index);
  }

  /** While this count stays the same, messages have only been added at the end. */
  public long inboxRewrites() {
    return inboxRewrites;
  }

  /** Has an action run when a message next comes. */
  public void onNextMessage(Runnable action) {
    arrivals.onNext(action);
  }

  /** The messages that wait, as a list that will not change. */
  public List<Record> messages() {
    isInboxShared = true;
    return inbox;
  }

  void addMessage(Record message) {
    arrivals.raise();
    if (isInboxShared) {
      inbox = new ArrayList<>(inbox);
      isInboxShared = false;
    }
    inbox.add(message);
  }

  /** Puts back messages that were taken, ahead of any that came since. */
  void putBack(List<Record> unread) {
    rewrite(Stream.concat(unread.stream(), inbox.stream()).toList());
    arrivals.raise();
  }

  List<Record> takeMessages() {
    List<Record> taken = inbox;
    rewrite(List.of());
    return taken;
  }

  private void rewrite(List<Record> messages) {
    inbox = messages;
    isInboxShared = true;
    inboxRewrites++;
  }

  Directory.Listing listing() {
    return new Directory.Listing(
        ordinal, name, type, failed, failed && inbox.size() >= Output.LIMIT);
  }
}
