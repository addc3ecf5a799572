package dev.orrery.internal.state;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.page.CopyMode;
import java.util.Map;
import java.util.function.LongSupplier;

/** A part of the state that is one map from names to numbers or values, such as the teams. */
public record TablePart(String name, KeyedRows entries) implements StatePart {
  /** An empty part. With {@code long.class} its values are not boxed. */
  public TablePart(String name, Class<?> valueType) {
    this(name, new KeyedRows(valueType));
  }

  @Override
  public boolean isEmpty() {
    return entries.size() == 0;
  }

  @Override
  public TablePart share(CopyMode mode) {
    return new TablePart(name, entries.share(mode));
  }

  @Override
  public void addTo(Hasher hasher) {
    entries.addTo(hasher);
  }

  @Override
  public LongSupplier checksum(ChecksumContext context) {
    return context.sumOf(entries)::value;
  }

  @Override
  public void writeTo(StateWriter out) {
    out.table(name, entries.rows());
  }

  @Override
  public TablePart readFrom(StateReader in) {
    return new TablePart(name, in.keyedRows(name, entries.valueType));
  }

  @Override
  public Map<String, KeyedRows> tables() {
    return Map.of(name, entries);
  }
}
