package dev.orrery.internal.entity;

import dev.orrery.EndCause;
import dev.orrery.internal.base.LongList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entities that have been removed from one dimension, and whose end hooks have yet to run. It
 * is empty between the dimension's hooks, so it is no part of the state.
 */
public final class EndQueue {
  /** The most entities that end hooks may remove, in all, after one other hook. */
  public static final int MAX_CHAIN = 1_000_000;

  private final Population live;
  private final List<End> waiting = new ArrayList<>(0);
  private @Nullable Population copies;

  /** How many entities the end hooks that are running have removed, or -1 while none run. */
  private int chained = -1;

  /**
   * A copy of an entity as it was removed. All its references are the live population's.
   *
   * @param mount a reference to what it rode on, or 0
   * @param riders references to what rode on it
   */
  public record End(Population copies, long address, EndCause cause, long mount, LongList riders) {}

  EndQueue(Population live) {
    this.live = live;
  }

  /** Copies an entity that is about to be removed, if its kind has an end hook. */
  void add(long address, EndCause cause) {
    if (live.model.endHooksOf(live.kindAt(address)).isEmpty()) {
      return;
    }
    Population into = copies == null ? new Population(live.model) : copies;
    into.formerHome = live;
    copies = into;
    Links links = live.links;
    int link = live.linkAt(address);
    LongList riders = new LongList();
    for (int rider = links.firstRider(link); rider != 0; rider = links.nextRider(rider)) {
      riders.add(links.refOf(rider));
    }
    int mount = links.mountOf(link);
    waiting.add(
        new End(
            into, into.addCopy(live, address), cause, mount == 0 ? 0 : links.refOf(mount), riders));
  }

  /** Counts a removal that a hook asks for, and throws if it would make a chain too long. */
  void countRemoval() {
    if (chained == MAX_CHAIN) {
      throw new IllegalStateException(
          "onEntityEnd hooks may remove at most %s entities in one chain; do they spawn what they remove? Go on from a timer"
              .formatted(MAX_CHAIN));
    }
    chained += chained < 0 ? 0 : 1;
  }

  public boolean isEmpty() {
    return waiting.isEmpty();
  }

  /** The ends so far, in order. All removals from now until {@link #finish} are one chain. */
  public List<End> take() {
    List<End> taken = List.copyOf(waiting);
    waiting.clear();
    // No row may join a table that hooks are reading.
    copies = null;
    chained = Math.max(chained, 0);
    return taken;
  }

  /** Ends the chain, and forgets any ends that are left. It allocates nothing. */
  public void finish() {
    waiting.clear();
    copies = null;
    chained = -1;
  }
}
