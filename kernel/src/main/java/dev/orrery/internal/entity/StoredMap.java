package dev.orrery.internal.entity;

import dev.orrery.internal.base.CopyPolicy;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a map field's cell holds. Only the population whose mark it bears may change it. */
public final class StoredMap implements CopyPolicy.Copyable<StoredMap> {
  private static final StoredMap EMPTY = new StoredMap(new Object(), new LinkedHashMap<>(), 0);

  public Object mark;
  public final Map<Object, Object> entries;

  /** Counts keys added and removed, across copies, so iterators act alike with or without one. */
  public int keyChanges;

  private StoredMap(Object mark, Map<Object, Object> entries, int keyChanges) {
    this.mark = mark;
    this.entries = entries;
    this.keyChanges = keyChanges;
  }

  /** The map in a cell. */
  public static StoredMap of(@Nullable Object cell) {
    return cell == null ? EMPTY : (StoredMap) cell;
  }

  @Override
  public int size() {
    return entries.size();
  }

  @Override
  public boolean hasMark(Object holdersMark) {
    return mark == holdersMark;
  }

  @Override
  public boolean isRestorable() {
    return entries instanceof RestorableMap;
  }

  @Override
  public StoredMap restorableCopyFor(Object newMark) {
    return copyFor(newMark, RestorableMap::new);
  }

  @Override
  public StoredMap copyFor(Object newMark) {
    return copyFor(newMark, LinkedHashMap::new);
  }

  private StoredMap copyFor(Object newMark, UnaryOperator<Map<Object, Object>> withoutSums) {
    boolean keepsSums =
        entries.size() > ElementHash.SHORT
            && (mark == ElementHash.HASHED || entries instanceof SummedMap);
    return new StoredMap(
        newMark, keepsSums ? new SummedMap(entries) : withoutSums.apply(entries), keyChanges);
  }

  /** Takes from every population the right to change it, so that a write replaces it. */
  public void disown() {
    mark = EMPTY.mark;
  }

  /**
   * A hash of the entries and their order, for the population that has the map. From now on a write
   * either replaces the map in its cell, or runs the action.
   */
  public long sum(ElementHash hash, Population holder, Runnable onNextChange) {
    if (mark == holder.mark() && entries instanceof SummedMap summed) {
      summed.changes.onNext(onNextChange);
      return summed.update(hash);
    }
    // Worlds on other threads may have it too. None of them owns it, so they lose nothing by this.
    mark = ElementHash.HASHED;
    return SummedMap.sumOf(entries, hash);
  }
}
