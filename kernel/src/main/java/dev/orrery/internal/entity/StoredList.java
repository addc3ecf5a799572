package dev.orrery.internal.entity;

import dev.orrery.internal.base.CopyPolicy;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the cell of a list field holds. */
public final class StoredList extends StoredCollection implements CopyPolicy.Copyable<StoredList> {
  private static final StoredList EMPTY = new StoredList(UNOWNED, List.of(), 0);

  public final List<Object> items;

  /** Counts changes of size, across copies, so that a loop notices one made through any view. */
  public int sizeChanges;

  private StoredList(Object mark, List<Object> items, int sizeChanges) {
    super(mark);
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
  public List<Object> elements() {
    return items;
  }

  @Override
  public void replaceElements(UnaryOperator<Object> replacement) {
    items.replaceAll(replacement);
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

    return new StoredList(
        newMark, copyNeedsSum() ? new SummedList(items) : new ArrayList<>(items), sizeChanges);
  }

  /** Removes the items at some indexes. */
  public void removeAll(BitSet gone) {
    if (items instanceof SummedList summed) {
      summed.removeAll(gone);
    } else {
      SummedList.removeAll(items, gone);
    }
  }

  @Override
  @Nullable Summed summed() {
    return items instanceof Summed summed ? summed : null;
  }

  @Override
  long sumOnce(ElementHash hash) {
    return SummedList.sumOf(items, hash);
  }
}
