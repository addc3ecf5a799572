package dev.orrery.internal.value;

import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * Goes through the parts of a value, depth first and in order. Its stack is a chain of cursors on
 * the heap, so a value may be of any depth. A walk may start another on the same walker.
 *
 * @param <C> the cursor, to which a subclass may add what it keeps for each level
 */
public abstract class ValueWalker<C extends ValueWalker.Cursor> {
  /** A position among the parts of one record or collection. */
  public static class Cursor {
    private final Object whole;
    private final @Nullable ValueSchema record;

    /** Null where the parts are read by index, which allocates nothing. */
    private final @Nullable Iterator<?> iterator;

    private final int size;
    private int next;
    private int depth = 1;
    private @Nullable Cursor parent;

    /** Starts before the components of a record. */
    public Cursor(Object record, ValueSchema schema) {
      whole = record;
      this.record = schema;
      iterator = null;
      size = schema.componentCount();
    }

    /** Starts before the elements of a collection. */
    public Cursor(Collection<?> elements) {
      whole = elements;
      record = null;
      boolean isIndexed = isIndexed(elements);
      iterator = isIndexed ? null : elements.iterator();
      size = isIndexed ? elements.size() : 0;
    }

    private static boolean isIndexed(Collection<?> elements) {
      return elements instanceof RandomAccess && elements instanceof List;
    }

    /** The index of the part that is being visited. */
    public final int index() {
      return next - 1;
    }

    /** How many cursors are open with this one, which is 1 for the outermost. */
    public final int depth() {
      return depth;
    }

    private boolean hasNext() {
      return iterator == null ? next < size : iterator.hasNext();
    }

    private @Nullable Object advance() {
      int index = next++;
      if (record != null) {
        return record.component(whole, index);
      }
      return iterator == null ? ((List<?>) whole).get(index) : iterator.next();
    }
  }

  protected ValueWalker() {}

  /** Visits one part of {@code parent}. Returns a cursor to go into the part, or null to go on. */
  protected abstract @Nullable C visit(@Nullable Object part, C parent);

  /** Runs once all the parts under a cursor are visited. The outermost has no parent. */
  protected void leave(C finished, @Nullable C parent) {}

  /** Is asked before each visit and each leaving, and ends the whole walk if true. */
  protected boolean shouldStop(C current) {
    return false;
  }

  /** Visits all that is under a cursor. Null stands for a value with no parts. */
  @SuppressWarnings("unchecked") // Each cursor in the chain is a C.
  protected final void walk(@Nullable C outermost) {
    Cursor top = outermost;
    while (top != null && !shouldStop((C) top)) {
      if (top.hasNext()) {
        Cursor inner = visit(top.advance(), (C) top);
        if (inner != null) {
          inner.parent = top;
          inner.depth = top.depth + 1;
          top = inner;
        }
      } else {
        leave((C) top, (C) top.parent);
        top = top.parent;
      }
    }
  }
}
