package dev.orrery.internal.access;

import dev.orrery.internal.entity.StoredList;
import dev.orrery.internal.field.FieldDef;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A list field as a {@code List}. The first write after a snapshot copies it. */
final class ListView<T extends @Nullable Object> extends AbstractList<T> implements RandomAccess {
  private final Cells owner;
  private final FieldDef field;
  private final Elements<T> elements;

  ListView(Cells owner, FieldDef.OfList<T> field) {
    this.owner = owner;
    this.field = field;
    elements = new Elements<>(owner.lease, field.elements(), field.name());
  }

  @Override
  public int size() {
    return toRead().size();
  }

  @Override
  public T get(int index) {
    List<Object> items = toRead();
    return elements.load(items.get(Objects.checkIndex(index, items.size())));
  }

  @Override
  public T set(int index, T element) {
    Object stored = elements.store(element);
    return elements.load(toWrite().set(index, stored));
  }

  @Override
  public void add(int index, T element) {
    Object stored = elements.store(element);
    toWrite().add(index, stored);
    modCount++;
  }

  @Override
  public boolean addAll(Collection<? extends T> added) {
    return addAll(size(), added);
  }

  @Override
  public boolean addAll(int index, Collection<? extends T> added) {
    List<Object> stored = added.stream().map(elements::store).toList();
    modCount++;
    return toWrite().addAll(index, stored);
  }

  @Override
  public T remove(int index) {
    Object removed = toWrite().remove(index);
    modCount++;
    return elements.load(removed);
  }

  @Override
  public boolean removeIf(Predicate<? super T> filter) {
    modCount++;
    return toWrite().removeIf(stored -> filter.test(elements.load(stored)));
  }

  @Override
  protected void removeRange(int from, int to) {
    toWrite().subList(from, to).clear();
    modCount++;
  }

  private List<Object> toRead() {
    return StoredList.itemsOf(owner.cell(field));
  }

  private List<Object> toWrite() {
    owner.checkWrite();
    Object mark = owner.lease.population.mark();
    if (owner.cell(field) instanceof StoredList stored && stored.mark() == mark) {
      return stored.items();
    }
    List<Object> copy = new ArrayList<>(toRead());
    owner.setCell(field, new StoredList(mark, copy));
    return copy;
  }
}
