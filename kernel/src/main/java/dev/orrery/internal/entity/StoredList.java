package dev.orrery.internal.entity;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a list field's cell holds. Only the population whose mark it bears may change it. */
public final class StoredList {
  private static final StoredList EMPTY = new StoredList(new Object(), List.of(), 0);

  public final Object mark;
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

  public StoredList copyFor(Object newMark) {
    return new StoredList(newMark, new ArrayList<>(items), sizeChanges);
  }
}
