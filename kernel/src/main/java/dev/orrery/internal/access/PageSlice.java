package dev.orrery.internal.access;

import dev.orrery.BooleanField;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.FloatField;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.LongField;
import dev.orrery.Query;
import dev.orrery.Slice;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.Column;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A {@link Slice}: lends a user the pages of one block, for a range of rows that has no gaps. */
public class PageSlice implements Slice {
  private final Lease lease;
  private final RowRange range;
  private final Block block;
  private final int start;
  private final int end;
  private final @Nullable SliceAudit audit;
  private final List<Column> pinned = new ArrayList<>(0);
  private boolean open = true;

  private PageSlice(Lease lease, RowRange range, int start, int end, @Nullable SliceAudit audit) {
    this.lease = lease;
    this.range = range;
    block = range.block();
    this.start = start;
    this.end = end;
    this.audit = audit;
  }

  /** The slice under an undo log: a subclass, so that a tick's loops see one handle class. */
  private static final class InCommand extends PageSlice {
    InCommand(Lease lease, RowRange range, int start, int end, @Nullable SliceAudit audit) {
      super(lease, range, start, end, audit);
    }

    @Override
    public Entity entity(int index) {
      return Handle.Logged.of(super.entity(index));
    }

    @Override
    public Iterator<Entity> iterator() {
      return Handle.Logged.each(super.iterator());
    }
  }

  /** Hands each slice of a query to {@code body}. */
  public static void forEach(
      Lease lease, Query query, @Nullable SliceAudit audit, Consumer<Slice> body) {
    EntityEditor editor = lease.editor("a slice loop");
    RowRange first = RowRange.first(lease.population, query);
    editor.runSliceLoop(
        () -> {
          for (RowRange range = first; range != null; range = range.next) {
            range.enter(lease, 1);
            lendRange(lease, range, audit, body);
          }
        });
  }

  private static void lendRange(
      Lease lease, RowRange range, @Nullable SliceAudit audit, Consumer<Slice> body) {
    EntityTable table = range.table;
    int firstRow = range.firstRow;
    int start = 0;
    while (start < range.end) {
      int end = table.gapCount() > 0 || table.guests != null ? start : range.end;
      while (end < range.end && !table.isGap(firstRow + end) && !table.isGuest(firstRow + end)) {
        end++;
      }
      if (end > start) {
        (lease.population.undo() == null
                ? new PageSlice(lease, range, start, end, audit)
                : new InCommand(lease, range, start, end, audit))
            .lendTo(body);
      }
      start = end + 1;
    }
  }

  private void lendTo(Consumer<Slice> body) {
    try {
      body.accept(this);
    } finally {
      open = false;
      for (int i = 0; i < pinned.size(); i++) {
        block.unpin(pinned.get(i));
      }
      if (audit != null) {
        audit.release(this);
      }
    }
  }

  @Override
  public Kind kind() {
    return range.table.kind;
  }

  @Override
  public int start() {
    return start;
  }

  @Override
  public int end() {
    return end;
  }

  @Override
  public Entity entity(int index) {
    checkOpen();
    if (index < start || index >= end) {
      throw new IndexOutOfBoundsException(
          "index " + index + " is outside this slice, from " + start + " to " + end);
    }
    return Handle.of(lease, range.table, block, index);
  }

  @Override
  public Iterator<Entity> iterator() {
    checkOpen();
    return new Cursor(this);
  }

  /** Stays within one block, so that the JIT compiler can hoist page look-ups out of the loop. */
  private static final class Cursor implements Iterator<Entity> {
    private final Lease lease;
    private final EntityTable table;
    private final Block block;
    private final int end;
    private int index;

    Cursor(PageSlice slice) {
      lease = slice.lease;
      table = slice.range.table;
      block = slice.block;
      end = slice.end;
      index = slice.start;
    }

    @Override
    public boolean hasNext() {
      return index < end;
    }

    @Override
    public Entity next() {
      if (index >= end) {
        throw new NoSuchElementException();
      }
      return Handle.of(lease, table, block, index++);
    }
  }

  @Override
  public boolean[] read(BooleanField field) {
    return (boolean[]) lend(field, false);
  }

  @Override
  public int[] read(IntField field) {
    return (int[]) lend(field, false);
  }

  @Override
  public long[] read(LongField field) {
    return (long[]) lend(field, false);
  }

  @Override
  public float[] read(FloatField field) {
    return (float[]) lend(field, false);
  }

  @Override
  public double[] read(DoubleField field) {
    return (double[]) lend(field, false);
  }

  @Override
  public boolean[] write(BooleanField field) {
    return (boolean[]) lend(field, true);
  }

  @Override
  public int[] write(IntField field) {
    return (int[]) lend(field, true);
  }

  @Override
  public long[] write(LongField field) {
    return (long[]) lend(field, true);
  }

  @Override
  public float[] write(FloatField field) {
    return (float[]) lend(field, true);
  }

  @Override
  public double[] write(DoubleField field) {
    return (double[]) lend(field, true);
  }

  private Object lend(Field field, boolean toWrite) {
    checkOpen();
    Column column = ((FieldDef) field).column();
    if (!block.has(column)) {
      throw lease.lacks(range.table, field);
    }
    if (toWrite) {
      Lease.requireWritable((FieldDef) field);
    }
    if (audit != null) {
      audit.lend(this, block, column, toWrite);
    }
    if (toWrite) {
      for (int index = start; lease.population.undo() != null && index < end; index++) {
        range.table.rows.remember(range.firstRow + index);
      }
      return block.writable(column);
    }
    block.pin(column);
    pinned.add(column);
    return block.readable(column);
  }

  /**
   * Indexes of the slice's arrays that hold no entity, so that no handle can write there: the gaps
   * on either side, which a loop that overruns meets first, and the unused end.
   */
  IntStream vacantIndexes(int length) {
    IntStream gaps =
        IntStream.of(start - 1, end)
            .filter(index -> index >= 0 && index < range.end)
            .filter(index -> range.table.isGap(block, index));
    return IntStream.concat(gaps, IntStream.range(range.end, length));
  }

  private void checkOpen() {
    lease.checkRead("a slice");
    if (!open) {
      throw new IllegalStateException(
          "a slice of "
              + range.table.kind.name()
              + " was used after the call that it was given to");
    }
  }
}
