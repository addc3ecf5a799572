package dev.orrery.internal.entity;

import dev.orrery.internal.base.UndoLog;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Logs how to take back a change that is about to be made to a list or map in place. With no log,
 * or for a copy that needs no inverses, it does nothing.
 *
 * <p>Each step is logged first, and is harmless if its change never came, so a stack overflow
 * between the two loses nothing. Counts of changes go back too, since a command's loop may outlast
 * an attempt that fails.
 */
public final class InverseLog {
  private InverseLog() {}

  /** Comes before one item is replaced. */
  public static void ofSet(StoredList list, int index, @Nullable UndoLog undo) {
    if (undo != null && undo.copies.needsInverses(list)) {
      Object before = list.items.get(index);
      undo.copies.logInverse(list, () -> list.items.set(index, before));
    }
  }

  /**
   * Comes before any number of items take the place of those from {@code from} up to {@code to}.
   */
  public static void ofSplice(StoredList list, int from, int to, @Nullable UndoLog undo) {
    List<Object> items = list.items;
    // The list itself refuses a bad range, in its own words.
    boolean isValid = from >= 0 && from <= to && to <= items.size();
    if (undo != null && undo.copies.needsInverses(list) && isValid) {
      List<Object> before = from == to ? List.of() : List.copyOf(items.subList(from, to));
      int behind = items.size() - to;
      int sizeChanges = list.sizeChanges;
      undo.copies.logInverse(
          list,
          () -> {
            items.subList(from, items.size() - behind).clear();
            items.addAll(from, before);
            list.sizeChanges = sizeChanges;
          });
    }
  }

  /** Comes before the items at some indexes are removed all at once. */
  public static void ofRemovals(StoredList list, BitSet gone, @Nullable UndoLog undo) {
    if (undo != null && undo.copies.needsInverses(list)) {
      int[] indexes = gone.stream().toArray();
      Object[] removed = gone.stream().mapToObj(list.items::get).toArray();
      int size = list.size();
      int sizeChanges = list.sizeChanges;
      undo.copies.logInverse(
          list,
          () -> {
            if (list.size() < size) {
              insertAll(list.items, indexes, removed);
            }
            list.sizeChanges = sizeChanges;
          });
    }
  }

  /** Gives items the indexes that they had, which ascend, in one pass from the end. */
  private static void insertAll(List<Object> items, int[] indexes, Object[] removed) {
    items.addAll(items.size(), Arrays.asList(removed));
    for (int at = items.size() - 1, left = indexes.length; left > 0; at--) {
      items.set(at, at == indexes[left - 1] ? removed[--left] : items.get(at - left));
    }
  }

  /** Comes before a key is given a value. */
  public static void ofPut(StoredMap map, Object key, @Nullable UndoLog undo) {
    if (undo != null && undo.copies.needsInverses(map)) {
      Map<Object, Object> entries = map.entries;
      Object before = entries.get(key);
      log(map, undo, before == null ? () -> entries.remove(key) : () -> entries.put(key, before));
    }
  }

  /** Comes before a key that is there is removed. */
  public static void ofRemove(StoredMap map, Object key, @Nullable UndoLog undo) {
    if (undo != null && undo.copies.needsInverses(map)) {
      log(map, undo, ((RestorableMap) map.entries).restorerOf(key));
    }
  }

  private static void log(StoredMap map, UndoLog undo, Runnable inverse) {
    int keyChanges = map.keyChanges;
    undo.copies.logInverse(
        map,
        () -> {
          inverse.run();
          map.keyChanges = keyChanges;
        });
  }
}
