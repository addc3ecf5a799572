package dev.orrery;

import java.util.AbstractList;
import java.util.Collection;
import java.util.List;
import java.util.RandomAccess;

/** An immutable list with no nulls, for records that the world holds. */
public final class ValueList<T> extends AbstractList<T> implements RandomAccess {
  private final List<T> elements;

  private ValueList(List<T> elements) {
    this.elements = elements;
  }

  /** A list of the given elements. */
  @SafeVarargs
  @SuppressWarnings("varargs") // List.of copies the array.
  public static <T> ValueList<T> of(T... elements) {
    return new ValueList<>(List.of(elements));
  }

  /** A copy of the given elements, whose order must be the same in every run. */
  public static <T> ValueList<T> copyOf(Collection<? extends T> elements) {
    return new ValueList<>(List.copyOf(elements));
  }

  @Override
  public T get(int index) {
    return elements.get(index);
  }

  @Override
  public int size() {
    return elements.size();
  }
}
