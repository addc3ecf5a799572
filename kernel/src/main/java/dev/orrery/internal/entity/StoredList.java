package dev.orrery.internal.entity;

import dev.orrery.internal.base.CopyPolicy;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a list field's cell holds. Only the population whose mark it bears may change it. */
public final class StoredList implements CopyPolicy.Copyable<StoredList> {
  private static final StoredList EMPTY = new StoredList(new Object(), List.of(), 0);

  public Object mark;
  public final List<Object> items;

  /** Counts changes of size, across copies, so that a loop notices one made through any view. */
  public int sizeChanges;

  private StoredList(Object mark, List<Object> items, int sizeChanges) {
    this.mark = mark;
    this.items = items;
    this.sizeChanges = sizeChanges;
  }

  /** The list in a cell. */
  public static StoredList of(@Nullable Object cell) {
    return cell == null ? EMPTY : (StoredList) cell;
  }

  @Override
  public int size() {
    return items.size();
  }

  @Override
  public boolean hasMark(Object holdersMark) {
    return mark == holdersMark;
  }

  @Override
  public boolean isRestorable() {
    return true;
  }

  @Override
  public StoredList restorableCopyFor(Object newMark) {
    return copyFor(newMark);
  }

  @Override
  public StoredList copyFor(Object newMark) {
    boolean keepsSums =
        items.size() > ElementHash.SHORT
            && (mark == ElementHash.HASHED || items instanceof SummedList);
    return new StoredList(
        newMark, keepsSums ? new SummedList(items) : new ArrayList<>(items), sizeChanges);
  }

  /** Removes the items at some indexes. */
  public void removeAll(BitSet gone) {
    if (items instanceof SummedList summed) {
      summed.removeAll(gone);
    } else {
      SummedList.removeAll(items, gone);
    }
  }

  /** Takes from every population the right to change it, so that a write replaces it. */
  public void disown() {
    mark = EMPTY.mark;
  }

  /**
   * A hash of the items and their order, for the population that has the list. From now on a write
   * either replaces the list in its cell, or runs the action.
   */
  public long sum(ElementHash hash, Population holder, Runnable onNextChange) {
    if (mark == holder.mark() && items instanceof SummedList summed) {
      summed.changes.onNext(onNextChange);
      return summed.update(hash);
    }
    // Worlds on other threads may have it too. None of them owns it, so they lose nothing by this.
    mark = ElementHash.HASHED;
    return SummedList.sumOf(items, hash);
  }
}
