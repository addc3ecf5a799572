package dev.orrery.internal.base;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides, for one undo log, whether a list or map is changed in place with its inverses logged, or
 * is swapped for a copy that needs none.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>A copy that needs no inverses is short, or has been paid for by as many inverses since the
 *       last point that the log can go back to. So the cost follows the changes and not the length,
 *       and the log does not grow with changes to the same elements.
 *   <li>A spare is in no cell, and is equal to its original.
 * </ul>
 */
public final class CopyPolicy {
  /** So few elements are copied as cheaply as a change is logged. */
  private static final int FEW = 8;

  private final UndoLog undo;

  /** The copies since the last point that need no inverses. */
  private @Nullable Set<Object> unlogged;

  /**
   * Copies that a rollback has dropped, by their originals, so that a retry need not copy again.
   */
  private @Nullable Map<Object, Object> spares;

  /** The inverses since the last point, less the elements that were copied for them. */
  private long credit;

  /** A list or map, which only the holder of its mark may change. */
  public interface Copyable<C extends Copyable<C>> {
    int size();

    boolean hasMark(Object holdersMark);

    C copyFor(Object newMark);

    /** Whether inverses can put it back just as it was, even for a loop that is under way. */
    boolean isRestorable();

    /** A copy that is restorable. */
    C restorableCopyFor(Object newMark);
  }

  CopyPolicy(UndoLog undo) {
    this.undo = undo;
  }

  /** What the holder of a mark is to change: the list or map itself, or a copy to take its cell. */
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

  /** Comes at each point that the log can go back to. */
  void restart() {
    unlogged = null;
    credit = 0;
  }

  void discardSpares() {
    spares = null;
  }

  /** One dimension may have a spare of a traveller's list, and another the right to change that. */
  private void dropSpareOf(Object stored) {
    if (spares != null) {
      spares.remove(stored);
    }
  }
}
