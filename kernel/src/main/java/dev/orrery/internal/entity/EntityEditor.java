package dev.orrery.internal.entity;

import dev.orrery.EndCause;
import dev.orrery.Kind;
import dev.orrery.TimerId;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.LongList;
import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.entity.EntityTable.GapReason;
import dev.orrery.internal.timer.Timer;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.function.LongConsumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes the structural changes that hooks ask for in one live dimension.
 *
 * <p>Each change checks everything before it touches anything, so one that throws leaves no trace.
 * A stack overflow can still strike in the middle of one, and {@link #isTorn} tells when it has.
 */
public class EntityEditor {
  private final int ordinal;
  private final IdCounters counters;
  private final Population population;

  /** Takes a copy of the tree at an address to a destination. */
  private @Nullable ObjLongConsumer<String> exit;

  /** While it is false, teleports are intents. */
  private boolean isExitOpen;

  private int openSliceLoops;
  private final Queue<Waiting> waiting = new ArrayDeque<>(0);
  private final LongMap leavingIds = new LongMap();
  private int unfinishedChanges;

  /** Null unless end hooks are to run for what it removes. */
  private @Nullable EndQueue ends;

  /** Whether the ids that it gives out may be in use already. */
  private boolean rewound;

  /** A change that waits for the end of a slice loop. */
  private record Waiting(long address, long id, LongConsumer change) {}

  public EntityEditor(int ordinal, Population population, IdCounters counters) {
    this.ordinal = ordinal;
    this.population = population;
    this.counters = counters;
  }

  /** From now on keeps the entities that are removed for their end hooks, in the queue returned. */
  public EndQueue keepEnds() {
    ends = new EndQueue(population);
    return ends;
  }

  /** Sends off the travellers with intents, and lets teleports leave at once from now on. */
  public void openExit(ObjLongConsumer<String> wayOut) {
    openExitOnly(wayOut);
    population.intents.forEach(population.links, (destination, root) -> depart(root, destination));
    population.intents.clear();
    population.closeGaps();
  }

  /** Lets teleports leave at once from now on. Intents go on waiting. */
  public void openExitOnly(ObjLongConsumer<String> wayOut) {
    isExitOpen = true;
    // Even storing the same again would cost the collector work, in every dimension and tick.
    if (exit != wayOut) {
      exit = wayOut;
    }
  }

  /** Makes teleports intents again. */
  public void closeExit() {
    isExitOpen = false;
  }

  /**
   * Gives out the ids of an earlier start again, until the log that tracks the contents is rolled
   * back, as it must be. A timer then takes the place of the one that has its id. An entity is
   * added beside the one that has its id, since the hook may hold a handle of that one.
   */
  public void rewindTo(StartCounters start, UndoLog undo) {
    rewound = true;
    counters.entities = start.spawned();
    counters.timers = start.timersSet();
    undo.onRollback(
        () -> {
          // An index has one entry for an id, so it would lose the entity that stays.
          if (counters.entities != start.spawned()) {
            population.discardIdIndexes();
          }
        });
  }

  public boolean isRewound() {
    return rewound;
  }

  public long spawn(Kind kind) {
    int number = population.model.numberOf(kind);
    long id = nextEntityId();
    unfinishedChanges++;
    long address = population.add(number, openSliceLoops > 0, id);
    if (openSliceLoops > 0) {
      waiting.add(new Waiting(address, id, at -> move(at, number)));
    }
    unfinishedChanges--;
    return address;
  }

  /** Spawns an entity of the kind with a number, with an id that has been given out. */
  public long spawn(int kind, long id) {
    unfinishedChanges++;
    long address = population.add(kind, false, id);
    unfinishedChanges--;
    return address;
  }

  /** Spawns an entity that a part of a parallel loop has made. */
  public long spawn(EntityTable nursery, int row) {
    long id = nextEntityId();
    unfinishedChanges++;
    long address = population.addNewborn(nursery, row, id);
    unfinishedChanges--;
    return address;
  }

  /** Spawns copies of a run of rows, with ids that have been given out, and returns the first. */
  public long spawnAll(EntityTable source, int firstRow, long[] ids) {
    unfinishedChanges++;
    long address = population.addNewborns(source, firstRow, ids);
    unfinishedChanges--;
    return address;
  }

  protected long nextEntityId() {
    long id = Ids.of(ordinal, counters.entities + 1);
    counters.entities++;
    return id;
  }

  protected long nextTimerId() {
    long id = Ids.of(ordinal, counters.timers + 1);
    counters.timers++;
    return id;
  }

  /** Installs what a parallel loop has written. */
  public void install(PendingRows rows) {
    change(() -> population.install(rows));
  }

  public int openSliceLoops() {
    return openSliceLoops;
  }

  public boolean isInSliceLoop() {
    return openSliceLoops > 0;
  }

  public void remove(long address) {
    if (ends != null) {
      ends.countRemoval();
    }
    if (openSliceLoops > 0) {
      defer(address, true, this::removeNow);
    } else {
      removeNow(address);
    }
  }

  /** Removes an entity whose dimension is about to be removed. */
  public void removeWithDimension(long address) {
    end(address, EndCause.DIMENSION_REMOVED);
  }

  public void changeKind(long address, Kind kind) {
    int number = population.model.numberOf(kind);
    if (openSliceLoops > 0) {
      defer(address, false, at -> changeKind(at, kind));
    } else if (number != population.kindAt(address)) {
      move(address, number);
    }
  }

  public void teleport(long address, String destination) {
    Objects.requireNonNull(destination, "the destination is null");
    if (population.hasIntent(address)) {
      throw alreadyLeaving(address, "as the next tick starts");
    }
    if (openSliceLoops > 0) {
      defer(address, true, at -> teleport(at, destination));
    } else if (isExitOpen) {
      depart(address, destination);
    } else {
      unfinishedChanges++;
      population.intents.add(population.refTo(address), destination);
      population.links.setHasIntent(population.linkAt(address), true);
      unfinishedChanges--;
    }
  }

  public boolean isLeaving(long address) {
    return leavingIds.get(population.idAt(address)) != LongMap.ABSENT;
  }

  public void attach(long rider, long mount) {
    int riderLink = link(rider);
    int mountLink = link(mount);
    if (population.links.isInTree(mountLink, riderLink)) {
      throw new IllegalArgumentException(
          "%s cannot ride on %s: it would come to ride on itself"
              .formatted(population.describe(rider), population.describe(mount)));
    }
    unfinishedChanges++;
    population.links.attach(riderLink, mountLink);
    unfinishedChanges--;
  }

  public void detach(long rider) {
    unfinishedChanges++;
    population.links.detach(population.linkAt(rider));
    unfinishedChanges--;
  }

  public long refTo(long address) {
    return population.links.refOf(link(address));
  }

  /** Sets a timer on the entity at an address, or on the dimension if the address is nowhere. */
  public TimerId setTimer(long owner, long tick, long delayTicks, Record value) {
    if (delayTicks < 1) {
      throw new IllegalArgumentException("a timer's delay is at least 1 tick, not " + delayTicks);
    }
    long dueTick = Timer.after(tick, delayTicks);
    long id = nextTimerId();
    addTimer(id, dueTick, value, owner);
    return new TimerId(id);
  }

  /** Adds a timer, with an id that has been given out for it. */
  public void addTimer(long id, long dueTick, Record value, long owner) {
    unfinishedChanges++;
    if (rewound) {
      population.timers.cancel(id);
    }
    population.timers.add(id, dueTick, value, owner == RowAddress.NOWHERE ? 0 : link(owner));
    unfinishedChanges--;
  }

  public boolean cancelTimer(TimerId timer) {
    long id = timer.value();
    unfinishedChanges++;
    boolean cancelled = population.timers.cancel(id);
    unfinishedChanges--;
    return cancelled;
  }

  /** Runs a slice loop. The changes that waited for it are made even if it throws. */
  public void runSliceLoop(Runnable loop) {
    openSliceLoops++;
    try {
      loop.run();
    } finally {
      if (--openSliceLoops == 0) {
        makeWaitingChanges();
      }
    }
  }

  /** Makes a change of several steps to other state, so that {@link #isTorn} covers it too. */
  public void change(Runnable steps) {
    unfinishedChanges++;
    steps.run();
    unfinishedChanges--;
  }

  /** Starts what {@link #change} does, for code that is too hot for a lambda. */
  public void beginChange() {
    unfinishedChanges++;
  }

  public void endChange() {
    unfinishedChanges--;
  }

  /** Puts the dimension in order after a hook. Every address is stale after this. */
  public void finishHook() {
    makeWaitingChanges();
    population.closeGaps();
  }

  /** Whether a change was cut short, so that the contents can no longer be trusted. */
  public boolean isTorn() {
    return unfinishedChanges != 0;
  }

  /** Throws if a hook has gone on after a change was cut short. */
  public void requireNotTorn() {
    if (isTorn()) {
      throw new IllegalStateException("it caught an error that had cut a change to entities short");
    }
  }

  private void defer(long address, boolean leaves, LongConsumer change) {
    if (isLeaving(address)) {
      throw alreadyLeaving(address, "when this slice loop ends");
    }
    long id = population.idAt(address);
    unfinishedChanges++;
    waiting.add(new Waiting(address, id, change));
    if (leaves) {
      leavingIds.put(id, 0);
    }
    unfinishedChanges--;
  }

  private void makeWaitingChanges() {
    while (!waiting.isEmpty()) {
      unfinishedChanges++;
      Waiting next = waiting.remove();
      leavingIds.remove(next.id);
      long address = population.follow(next.address);
      // A rider may have gone with its mount, and then a loop of handles would not have met it.
      if (!population.isGap(address)) {
        next.change.accept(address);
      }
      unfinishedChanges--;
    }
  }

  /** Sends a tree through the open exit, in place of any intent that it has. */
  public void depart(long root, String destination) {
    unfinishedChanges++;
    Objects.requireNonNull(exit).accept(destination, root);
    removeTree(population, root, GapReason.TELEPORTED);
    unfinishedChanges--;
  }

  /** Removes an entity with all that rides on it. */
  public void removeTree(long root) {
    change(() -> removeTree(population, root, GapReason.REMOVED));
  }

  /** Removes the tree that was last copied into a batch of travellers. No other row moves. */
  public static void dropLastTree(Population travellers, long root) {
    removeTree(travellers, root, GapReason.REMOVED);
    travellers.closeGaps();
  }

  private static void removeTree(Population population, long root, GapReason reason) {
    if (!population.hasRiders(root)) {
      population.remove(root, reason);
    } else {
      LongList tree = population.tree(root);
      for (int i = 0; i < tree.size(); i++) {
        population.remove(tree.get(i), reason);
      }
    }
  }

  protected void removeNow(long address) {
    end(address, EndCause.REMOVED);
  }

  private void end(long address, EndCause cause) {
    unfinishedChanges++;
    if (ends != null) {
      ends.add(address, cause);
    }
    population.removeForGood(address);
    unfinishedChanges--;
  }

  protected void move(long address, int kind) {
    unfinishedChanges++;
    population.move(address, kind);
    unfinishedChanges--;
  }

  private int link(long address) {
    unfinishedChanges++;
    int link = population.link(address);
    unfinishedChanges--;
    return link;
  }

  public IllegalStateException alreadyLeaving(long address, String when) {
    return new IllegalStateException(
        population.describe(address) + " is already set to leave " + when);
  }
}
