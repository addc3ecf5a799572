package dev.orrery.internal.entity;

import dev.orrery.internal.base.ChangeSignal;
import dev.orrery.internal.entity.StoredCollection.ElementHash;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** The items of a long list that changes between checksums. It reports each change to its sum. */
final class SummedList extends AbstractList<Object>
    implements RandomAccess, StoredCollection.Summed {
  private final ChangeSignal changes = new ChangeSignal();
  private final List<Object> items;

  /** Null in the midst of a change too, so that one which is cut short leaves no wrong sum. */
  private @Nullable ListSum sum;

  /** A copy, with the sum of the other if that has one. */
  SummedList(List<Object> other) {
    if (other instanceof SummedList summed) {
      items = new ArrayList<>(summed.items);
      sum = summed.sum == null ? null : summed.sum.copy();
    } else {
      items = new ArrayList<>(other);
    }
  }

  /** The hash of any list. It changes nothing, so any thread may ask. */
  static long sumOf(List<Object> list, ElementHash hash) {
    return list instanceof SummedList summed && summed.sum != null && summed.sum.isBy(hash)
        ? summed.sum.copy().update(summed.items, hash)
        : ListSum.of(list, hash);
  }

  @Override
  public long update(ElementHash hash, Runnable onNextChange) {
    changes.onNext(onNextChange);
    if (sum == null || !sum.isBy(hash)) {
      sum = new ListSum(hash, size());
    }
    return sum.update(items, hash);
  }

  @Override
  public int size() {
    return items.size();
  }

  @Override
  public Object get(int index) {
    return items.get(index);
  }

  @Override
  public Object set(int index, Object element) {
    ListSum before = startChange();
    Object replaced = items.set(index, element);
    endSplice(before, index, 1, 1);
    return replaced;
  }

  @Override
  public void add(int index, Object element) {
    ListSum before = startChange();
    items.add(index, element);
    endSplice(before, index, 0, 1);
  }

  @Override
  public boolean addAll(int index, Collection<?> added) {
    ListSum before = startChange();
    boolean any = items.addAll(index, added);
    endSplice(before, index, 0, added.size());
    return any;
  }

  @Override
  public Object remove(int index) {
    ListSum before = startChange();
    Object removed = items.remove(index);
    endSplice(before, index, 1, 0);
    return removed;
  }

  @Override
  protected void removeRange(int from, int to) {
    ListSum before = startChange();
    items.subList(from, to).clear();
    endSplice(before, from, to - from, 0);
  }

  /** Removes the items at some indexes. */
  void removeAll(BitSet gone) {
    ListSum before = startChange();
    removeAll(items, gone);
    if (before != null) {
      before.remove(gone);
      sum = before;
    }
  }

  /** Removes the items at some indexes from an {@code ArrayList}. */
  static void removeAll(List<Object> plain, BitSet gone) {
    int[] asked = {0};
    // It asks once about each element, in order, before it removes any.
    plain.removeIf(item -> gone.get(asked[0]++));
  }

  private @Nullable ListSum startChange() {
    changes.raise();
    ListSum before = sum;
    sum = null;
    return before;
  }

  private void endSplice(@Nullable ListSum before, int index, int removed, int added) {
    if (before != null) {
      before.splice(index, removed, added);
      sum = before;
    }
  }
}
