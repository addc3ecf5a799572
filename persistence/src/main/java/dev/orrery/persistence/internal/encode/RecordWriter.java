package dev.orrery.persistence.internal.encode;

import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.persistence.internal.value.Struct;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Collects the members that the kernel's state writes, as one record of a save or of a message. */
final class RecordWriter implements Contents.Writer {
  private final TableEncoder tables;
  private final boolean isForNode;
  private final List<String> members = new ArrayList<>();
  private final List<@Nullable Object> values = new ArrayList<>();

  RecordWriter(TableEncoder tables, boolean isForNode) {
    this.tables = tables;
    this.isForNode = isForNode;
  }

  /**
   * The record of that name, with the members so far and then those that {@code content} writes.
   */
  Struct finish(String name, Consumer<Contents.Writer> content) {
    content.accept(this);
    return new Struct(new Struct.Shape(name, members), values);
  }

  @Override
  public void value(String member, @Nullable Object value) {
    members.add(member);
    values.add(value);
  }

  @Override
  public void table(String member, PagedTable rows) {
    value(member, tables.table(member, rows));
  }

  @Override
  public void tables(String member, Map<String, KeyedRows> byName) {
    value(
        member,
        byName.entrySet().stream()
            .map(table -> tables.table(table.getKey(), table.getValue().rows()))
            .toList());
  }

  @Override
  public void layers(String member, Collection<LayerCells> layers) {
    value(member, layers.stream().map(tables::layer).toList());
  }

  @Override
  public void variables(String member, EntityTable variables) {
    value(member, tables.table(variables));
  }

  @Override
  public void population(String member, Population population) {
    value(member, tables.population(population));
  }

  @Override
  public void contents(String member, Contents contents) {
    value(member, new RecordWriter(tables, isForNode).finish("Contents", contents::writeTo));
  }

  @Override
  public boolean isForNode() {
    return isForNode;
  }
}
