package dev.orrery.internal.entity;

import java.util.Collection;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What the cell of a list field or a map field holds. Only the population whose mark it bears may
 * change it in place. Any other takes a copy.
 */
public abstract class StoredCollection {
  /** The mark of a collection that no population may change. */
  static final Object UNOWNED = new Object();

  /** The mark of a collection that no population may change, and that has been in a checksum. */
  private static final Object HASHED = new Object();

  /**
   * A collection of at most this size keeps no sum: a checksum reads it whole when it has changed.
   */
  private static final int SHORT = 32;

  public Object mark;

  /**
   * How a checksum hashes elements.
   *
   * @param id equal in two that give the same hashes, and never 0
   */
  public record ElementHash(long id, ToLongFunction<Object> function) {
    public long of(Object element) {
      return function.applyAsLong(element);
    }
  }

  /** Elements that keep their sum, so that a checksum reads only those that have changed. */
  interface Summed {
    /** Gives the sum, and runs the action at the next change. */
    long update(ElementHash hash, Runnable onNextChange);
  }

  StoredCollection(Object mark) {
    this.mark = mark;
  }

  /** The items of a list, or the values of a map, in order. */
  public abstract Collection<Object> elements();

  /**
   * Replaces each of the {@link #elements}. It must keep no sum, as one of references never does.
   */
  public abstract void replaceElements(UnaryOperator<Object> replacement);

  public abstract StoredCollection copyFor(Object newMark);

  /** What holds the elements, if that keeps their sum. */
  abstract @Nullable Summed summed();

  /** The sum, with nothing kept and nothing changed, so that any thread may ask. */
  abstract long sumOnce(ElementHash hash);

  public abstract int size();

  public final boolean hasMark(Object holdersMark) {
    return mark == holdersMark;
  }

  /** Takes from every population the right to change it, so that a write replaces it. */
  public final void disown() {
    mark = UNOWNED;
  }

  /**
   * A hash of the elements and their order, for the population that holds them. From now on a write
   * either replaces this object in its cell, or runs the action.
   */
  public final long sum(ElementHash hash, Population holder, Runnable onNextChange) {
    Summed summed = summed();
    if (summed != null && hasMark(holder.mark())) {
      return summed.update(hash, onNextChange);
    }
    // Worlds on other threads may have it too. None of them owns it, so they lose nothing by this.
    mark = HASHED;
    return sumOnce(hash);
  }

  /** Whether a copy is to keep a sum: it is long, and changes between checksums. */
  final boolean copyNeedsSum() {
    return size() > SHORT && (mark == HASHED || summed() != null);
  }
}
