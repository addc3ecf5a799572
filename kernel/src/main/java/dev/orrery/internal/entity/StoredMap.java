package dev.orrery.internal.entity;

import dev.orrery.internal.base.CopyPolicy;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the cell of a map field holds. */
public final class StoredMap extends StoredCollection implements CopyPolicy.Copyable<StoredMap> {
  private static final StoredMap EMPTY = new StoredMap(UNOWNED, new LinkedHashMap<>(), 0);

  public final Map<Object, Object> entries;

  /** Counts keys added and removed, across copies, so iterators act alike with or without one. */
  public int keyChanges;

  private StoredMap(Object mark, Map<Object, Object> entries, int keyChanges) {
    super(mark);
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
  public Collection<Object> elements() {
    return entries.values();
  }

  @Override
  public void replaceElements(UnaryOperator<Object> replacement) {
    entries.replaceAll((key, value) -> replacement.apply(value));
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

    return new StoredMap(
        newMark, copyNeedsSum() ? new SummedMap(entries) : withoutSums.apply(entries), keyChanges);
  }

  @Override
  @Nullable Summed summed() {
    return entries instanceof Summed summed ? summed : null;
  }

  @Override
  long sumOnce(ElementHash hash) {
    return SummedMap.sumOf(entries, hash);
  }
}
