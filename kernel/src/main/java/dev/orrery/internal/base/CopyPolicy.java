package dev.orrery.internal.base;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides, for one undo log, how a list or map is changed: in place, with the inverse of each
 * change logged, or as a copy that needs no inverses.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>A copy that needs no inverses is short, or has been paid for by as many inverses since the
 *       last savepoint. So the cost follows the changes and not the length, and the log does not
 *       grow with changes to the same elements.
 *   <li>A spare copy is in no field, and is equal to its original.
 * </ul>
 */
public final class CopyPolicy {
  /** Up to this many elements are copied as cheaply as one change is logged. */
  private static final int FEW = 8;

  private final UndoLog undo;

  /** The copies made since the last savepoint that need no inverses. */
  private @Nullable Set<Object> unlogged;

  /** Copies that a rollback dropped, by their originals, so that a retry need not copy again. */
  private @Nullable Map<Object, Object> spares;

  /** The inverses logged since the last savepoint, less the elements that were copied instead. */
  private long credit;

  /** A copy-on-write list or map. Only the owner whose mark it bears may change it in place. */
  public interface Copyable<C extends Copyable<C>> {
    int size();

    boolean hasMark(Object holdersMark);

    C copyFor(Object newMark);

    /** Whether inverses can put it back just as it was, even for a loop that is under way. */
    boolean isRestorable();

    /** A copy with a new mark, for which {@link #isRestorable} holds. */
    C restorableCopyFor(Object newMark);
  }

  CopyPolicy(UndoLog undo) {
    this.undo = undo;
  }

  /** The list or map for a mark's owner to change: the stored one, or a copy to replace it. */
  public static <C extends Copyable<C>> C toChange(C stored, Object mark, @Nullable UndoLog undo) {
    if (undo != null) {
      return undo.copies.toChange(stored, mark);
    }
    return stored.hasMark(mark) ? stored : stored.copyFor(mark);
  }

  private <C extends Copyable<C>> C toChange(C stored, Object mark) {
    if (stored.hasMark(mark) && !needsInverses(stored)) {
      return stored;
    }
    if (stored.size() <= FEW + credit) {
      credit = Math.max(0, credit - stored.size());
      C copy = stored.copyFor(mark);
      unlogged = unlogged == null ? Collections.newSetFromMap(new IdentityHashMap<>(2)) : unlogged;
      unlogged.add(copy);
      return copy;
    }
    return stored.hasMark(mark) && stored.isRestorable() ? stored : loggedCopy(stored, mark);
  }

  @SuppressWarnings("unchecked") // A spare is of its original's class.
  private <C extends Copyable<C>> C loggedCopy(C stored, Object mark) {
    spares = spares == null ? new IdentityHashMap<>(2) : spares;
    Map<Object, Object> kept = spares;
    C spare = (C) kept.remove(stored);
    C copy = spare != null && spare.hasMark(mark) ? spare : stored.restorableCopyFor(mark);
    undo.onRollback(() -> kept.put(stored, copy));
    return copy;
  }

  /** Whether each change to a list or map must be {@linkplain #logInverse logged}. */
  public boolean needsInverses(Object stored) {
    return unlogged == null || !unlogged.contains(stored);
  }

  /** Adds the step that takes back a change which is about to be made. */
  public void logInverse(Object stored, Runnable inverse) {
    credit++;
    dropSpareOf(stored);
    undo.onRollback(
        () -> {
          dropSpareOf(stored);
          inverse.run();
        });
  }

  /** Starts counting afresh. It is called at each savepoint. */
  void restart() {
    unlogged = null;
    credit = 0;
  }

  void discardSpares() {
    spares = null;
  }

  /**
   * Drops the spare of a list or map that changes. One dimension may have a spare of a traveller's
   * list while another changes the original.
   */
  private void dropSpareOf(Object stored) {
    if (spares != null) {
      spares.remove(stored);
    }
  }
}
