package dev.orrery.internal.teleport;

import dev.orrery.internal.base.LongList;
import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.entity.CellValues;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.timer.Timer;
import java.util.function.LongUnaryOperator;

/**
 * Copies an entity and its riders from one population to another, with their attachments and
 * timers. References inside the tree come to mean the copies.
 */
final class TreeCopy {
  private final Population from;
  private final Population to;
  private final LongUnaryOperator outsideRef;
  private final long timerDelayTicks;
  private final LongUnaryOperator translation = this::translate;

  /** The address of each member's copy, by the member's link. */
  private final LongMap copies = new LongMap();

  /** {@code outsideRef} says what becomes of a reference that is not to a member of the tree. */
  TreeCopy(Population from, Population to, LongUnaryOperator outsideRef) {
    this(from, to, outsideRef, 0);
  }

  TreeCopy(Population from, Population to, LongUnaryOperator outsideRef, long timerDelayTicks) {
    this.timerDelayTicks = timerDelayTicks;
    this.from = from;
    this.to = to;
    this.outsideRef = outsideRef;
  }

  /** Copies the tree, and returns the address of its root's copy. */
  long copy(long root) {
    if (from.linkAt(root) == 0) {
      // Nothing points at it, so it has no riders and no timers.
      long copy = to.addCopy(from, root);
      translateRefs(copy);
      return copy;
    }
    LongList members = from.tree(root);
    for (int i = 0; i < members.size(); i++) {
      int link = from.linkAt(members.get(i));
      long copy = to.addCopy(from, members.get(i));
      copies.put(link, copy);
      if (i > 0) {
        to.links.attach(to.link(copy), to.link(copies.get(from.links.mountOf(link))));
      }
      for (Timer timer : from.timers.ownedBy(link)) {
        to.timers.add(
            timer.id(),
            Timer.after(timer.dueTick(), timerDelayTicks),
            timer.value(),
            to.link(copy));
      }
    }
    for (int i = 0; i < members.size(); i++) {
      translateRefs(copies.get(from.linkAt(members.get(i))));
    }
    long rootCopy = copies.get(from.linkAt(root));
    for (int i = 0; i < members.size(); i++) {
      copies.remove(from.linkAt(members.get(i)));
    }
    return rootCopy;
  }

  private void translateRefs(long copy) {
    CellValues.translateRefs(to.tableAt(copy), RowAddress.row(copy), to.mark(), translation);
  }

  private long translate(long ref) {
    long target = from.links.resolve(ref);
    long copy = target == RowAddress.NOWHERE ? RowAddress.NOWHERE : copies.get(from.linkAt(target));
    return copy == RowAddress.NOWHERE ? outsideRef.applyAsLong(ref) : to.refTo(copy);
  }
}
