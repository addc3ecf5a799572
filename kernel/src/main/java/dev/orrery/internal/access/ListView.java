package dev.orrery.internal.access;

import dev.orrery.internal.base.Names;
import dev.orrery.internal.entity.InverseLog;
import dev.orrery.internal.entity.StoredList;
import dev.orrery.internal.field.FieldDef;
import java.util.AbstractList;
import java.util.BitSet;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A list field as a {@code List}. The first write after a snapshot copies it. */
final class ListView<T extends @Nullable Object> extends AbstractList<T> implements RandomAccess {
  private final RowAccess owner;
  private final FieldDef.OfList<T> field;

  ListView(RowAccess owner, FieldDef.OfList<T> field) {
    this.owner = owner;
    this.field = field;
  }

  @Override
  public int size() {
    return toRead().items.size();
  }

  @Override
  public T get(int index) {
    List<Object> items = toRead().items;
    return load(items.get(Objects.checkIndex(index, items.size())));
  }

  /** A list iterator, which reads the size first and so gets the current {@code modCount}. */
  @Override
  public Iterator<T> iterator() {
    return listIterator();
  }

  @Override
  public Spliterator<T> spliterator() {
    return Spliterators.spliterator(this, Spliterator.ORDERED);
  }

  @Override
  public T set(int index, T element) {
    Object stored = store(element);
    StoredList list = toWrite();
    InverseLog.ofSet(list, index, owner.lease.log());
    return load(list.items.set(index, stored));
  }

  @Override
  public void add(int index, T element) {
    Object stored = store(element);
    toSplice(index, index).add(index, stored);
    countSizeChange();
  }

  @Override
  public boolean addAll(Collection<? extends T> added) {
    return addAll(size(), added);
  }

  @Override
  public boolean addAll(int index, Collection<? extends T> added) {
    List<Object> stored = added.stream().map(this::store).toList();
    return toSplice(index, index).addAll(index, stored) && countSizeChange();
  }

  @Override
  public T remove(int index) {
    Object removed = toSplice(index, index + 1).remove(index);
    countSizeChange();
    return load(removed);
  }

  @Override
  public boolean removeIf(Predicate<? super T> filter) {
    owner.checkWrite();
    // All are asked about first, since the filter may itself set items, or make an attempt.
    BitSet gone = new BitSet();
    int sizeChanges = toRead().sizeChanges;
    for (int index = 0, size = size(); index < size; index++) {
      if (filter.test(get(index))) {
        gone.set(index);
      }
      if (toRead().sizeChanges != sizeChanges) {
        throw new ConcurrentModificationException(
            "the size of " + Names.quote(field.name()) + " changed during removeIf");
      }
    }
    if (gone.isEmpty()) {
      return false;
    }
    StoredList list = toWrite();
    InverseLog.ofRemovals(list, gone, owner.lease.log());
    list.removeAll(gone);
    return countSizeChange();
  }

  @Override
  protected void removeRange(int from, int to) {
    toSplice(from, to).subList(from, to).clear();
    countSizeChange();
  }

  /** A sequential stream, since only the hook's own thread may read. */
  @Override
  public Stream<T> parallelStream() {
    return stream();
  }

  private Object store(T element) {
    return owner.store(field, field.elements(), element);
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // Only references are null, and their T allows it.
  private T load(Object stored) {
    return (T) owner.load(field.elements(), stored);
  }

  private boolean countSizeChange() {
    modCount = ++toRead().sizeChanges;
    return true;
  }

  private StoredList toRead() {
    StoredList list = StoredList.of(owner.cell(field));
    modCount = list.sizeChanges;
    return list;
  }

  private StoredList toWrite() {
    owner.checkWrite();
    return owner.toChange(field, toRead());
  }

  /** The items, of which those from {@code from} up to {@code to} are about to be replaced. */
  private List<Object> toSplice(int from, int to) {
    StoredList list = toWrite();
    InverseLog.ofSplice(list, from, to, owner.lease.log());
    return list.items;
  }
}
