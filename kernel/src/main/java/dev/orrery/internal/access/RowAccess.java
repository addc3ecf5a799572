package dev.orrery.internal.access;

import dev.orrery.BooleanField;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Fields;
import dev.orrery.FloatField;
import dev.orrery.IntField;
import dev.orrery.ListField;
import dev.orrery.LongField;
import dev.orrery.MapField;
import dev.orrery.RefField;
import dev.orrery.ValueField;
import dev.orrery.internal.base.CopyPolicy;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.value.Codec;
import java.lang.reflect.Array;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the fields of one row.
 *
 * <p>This is the hottest code in Orrery. A loop over handles allocates none only as long as no path
 * for a primitive field passes {@code this} to a method that is too rare to be inlined. So the rare
 * paths here pass this object's fields, and never the object.
 */
class RowAccess implements Fields {
  final Lease lease;
  EntityTable table;
  Block block;
  int index;

  /** The block's table of double pages, cached to save a load for the commonest type of field. */
  private double[][] doubles;

  /** The table's count of gaps when the row was last seen to be none. */
  int gapsSeen;

  /** Takes a row that is no gap. */
  RowAccess(Lease lease, EntityTable table, Block block, double[][] doubles, int index) {
    this(lease, table, block, doubles, index, lease.population.hasGaps() ? table.gapCount() : 0);
  }

  RowAccess(
      Lease lease, EntityTable table, Block block, double[][] doubles, int index, int gapsSeen) {
    this.gapsSeen = gapsSeen;
    this.lease = lease;
    this.table = table;
    this.block = block;
    this.doubles = doubles;
    this.index = index;
  }

  final int row() {
    return block.firstRow + index;
  }

  @Override
  public final boolean has(Field field) {
    checkRead();
    return table.kind.has(field);
  }

  @Override
  public final boolean get(BooleanField field) {
    checkRead();
    return toRead(block.booleans, (FieldDef.OfBoolean) field)[index];
  }

  @Override
  public final int get(IntField field) {
    checkRead();
    return toRead(block.ints, (FieldDef.OfInt) field)[index];
  }

  @Override
  public final long get(LongField field) {
    checkRead();
    return toRead(block.longs, (FieldDef.OfLong) field)[index];
  }

  @Override
  public final float get(FloatField field) {
    checkRead();
    return toRead(block.floats, (FieldDef.OfFloat) field)[index];
  }

  @Override
  public final double get(DoubleField field) {
    checkRead();
    return toRead(doubles, (FieldDef.OfDouble) field)[index];
  }

  @Override
  public final @Nullable Entity get(RefField field) {
    checkRead();
    return lease.resolve(toRead(block.longs, (FieldDef.OfRef) field)[index]);
  }

  @Override
  @SuppressWarnings({"unchecked", "NullAway"}) // Only a field with a nullable T holds null.
  public final <T extends @Nullable Object> T get(ValueField<T> field) {
    FieldDef.OfValue<T> def = (FieldDef.OfValue<T>) field;
    Object cell = cell(def);
    return cell == null ? null : (T) def.codec().load(cell);
  }

  @Override
  public final <T extends @Nullable Object> List<T> get(ListField<T> field) {
    FieldDef.OfList<T> def = (FieldDef.OfList<T>) field;
    cell(def);
    return new ListView<>(this, def);
  }

  @Override
  public final <K, V extends @Nullable Object> Map<K, V> get(MapField<K, V> field) {
    FieldDef.OfMap<K, V> def = (FieldDef.OfMap<K, V>) field;
    cell(def);
    return new MapView<>(this, def);
  }

  @Override
  public final @Nullable Object valueOf(Field field) {
    if (!(field instanceof FieldDef def)) {
      throw new IllegalArgumentException(
          Names.quote(field.name()) + " is a space; read its own fields, such as x()");
    }
    if (def instanceof RefField reference) {
      return get(reference);
    } else if (def instanceof ValueField<?> value) {
      return get(value);
    } else if (def instanceof ListField<?> list) {
      return get(list);
    } else if (def instanceof MapField<?, ?> map) {
      return get(map);
    } else if (!has(def)) {
      throw lease.lacks(table, def);
    }
    return Array.get(block.readable(def.column()), index);
  }

  @Override
  public final void set(BooleanField field, boolean value) {
    checkWrite();
    toWrite(block.booleans, (FieldDef.OfBoolean) field)[index] = value;
  }

  @Override
  public final void set(IntField field, int value) {
    checkWrite();
    toWrite(block.ints, (FieldDef.OfInt) field)[index] = value;
  }

  @Override
  public final void set(LongField field, long value) {
    checkWrite();
    toWrite(block.longs, (FieldDef.OfLong) field)[index] = value;
  }

  @Override
  public final void set(FloatField field, float value) {
    checkWrite();
    toWrite(block.floats, (FieldDef.OfFloat) field)[index] = value;
  }

  @Override
  public final void set(DoubleField field, double value) {
    checkWrite();
    toWrite(doubles, (FieldDef.OfDouble) field)[index] = value;
  }

  @Override
  public final void set(RefField field, @Nullable Entity target) {
    checkWrite();
    toWrite(block.longs, (FieldDef.OfRef) field)[index] = lease.refTo(target);
  }

  @Override
  public final <T extends @Nullable Object> void set(ValueField<T> field, T value) {
    FieldDef.OfValue<T> def = (FieldDef.OfValue<T>) field;
    setCell(def, def.store(value));
  }

  @Override
  public final int add(IntField field, int amount) {
    checkWrite();
    return toWrite(block.ints, (FieldDef.OfInt) field)[index] += amount;
  }

  @Override
  public final long add(LongField field, long amount) {
    checkWrite();
    return toWrite(block.longs, (FieldDef.OfLong) field)[index] += amount;
  }

  @Override
  public final float add(FloatField field, float amount) {
    checkWrite();
    return toWrite(block.floats, (FieldDef.OfFloat) field)[index] += amount;
  }

  @Override
  public final double add(DoubleField field, double amount) {
    checkWrite();
    return toWrite(doubles, (FieldDef.OfDouble) field)[index] += amount;
  }

  /**
   * The stored form of a value, list or map field. It checks the whole declaration, since such
   * fields may share a name and differ in type.
   */
  final @Nullable Object cell(FieldDef field) {
    checkRead();
    if (!table.kind.has(field)) {
      throw lease.lacks(table, field);
    }
    return block.objectsOf(field.column())[index];
  }

  final void setCell(FieldDef field, @Nullable Object stored) {
    checkWrite();
    Lease.requireWritable(field);
    cell(field);
    if (lease.part == null) {
      table.rows.remember(row());
    }
    ((Object[]) block.writable(field.column()))[index] = stored;
  }

  /** A field's list or map, ready to change in place. The field gets any copy that this takes. */
  final <C extends CopyPolicy.Copyable<C>> C toChange(FieldDef field, C stored) {
    C changeable = CopyPolicy.toChange(stored, lease.mark(), lease.log());
    if (changeable != stored) {
      setCell(field, changeable);
    }
    return changeable;
  }

  /** The stored form of an element of a list or map. With no codec, the element is an entity. */
  final Object store(FieldDef field, @Nullable Codec<?> codec, @Nullable Object element) {
    return codec == null ? lease.refTo((Entity) element) : codec.store(element, field.name());
  }

  /** The user's form of a stored element. With no codec, the element is a reference. */
  final @Nullable Object load(@Nullable Codec<?> codec, Object stored) {
    return codec == null ? lease.resolve((Long) stored) : codec.load(stored);
  }

  final void checkRead() {
    if (!lease.mayRead()) {
      throw lease.misuse(table);
    }
    followMove();
  }

  void checkWrite() {
    if (lease.writer != Thread.currentThread()) {
      throw lease.misuse(table);
    }
    followMove();
  }

  /** Follows an entity that has changed tables, and throws for one that is gone. */
  private void followMove() {
    if (lease.population.hasGaps() && table.gapCount() != gapsSeen) {
      if (table.isGap(block, index)) {
        long address = lease.locate(table, block.firstRow + index);
        table = lease.population.tableAt(address);
        block = table.rows.blockOf(RowAddress.row(address));
        doubles = block.doubles;
        index = PagedTable.indexOf(RowAddress.row(address));
      }
      gapsSeen = table.gapCount();
    }
  }

  /** Whether this thread may read the row, and it is known to hold the entity still. */
  final boolean isCurrent() {
    return lease.mayRead() && table.gapCount() == gapsSeen;
  }

  private <P> P toRead(P[] pageTable, FieldDef field) {
    P page = entry(pageTable, field, 0);
    if (page == null) {
      throw lease.lacks(table, field);
    }
    return page;
  }

  private <P> P toWrite(P[] pageTable, FieldDef field) {
    Lease.requireWritable(field);
    P page = entry(pageTable, field, 1);
    if (page == null) {
      unshare(lease, table, block, field);
      page = pageTable[field.column().index()];
    }
    return page;
  }

  /** Relies on the JVM's bounds check, which unlike a test of ours is merged across fields. */
  private <P> @Nullable P entry(P[] pageTable, FieldDef field, int offset) {
    try {
      return pageTable[field.column().index() + offset];
    } catch (ArrayIndexOutOfBoundsException e) {
      throw lease.lacks(table, field);
    }
  }

  private static void unshare(Lease lease, EntityTable table, Block block, FieldDef field) {
    if (!block.has(field.column())) {
      throw lease.lacks(table, field);
    }
    block.replacePage(field.column());
  }
}
