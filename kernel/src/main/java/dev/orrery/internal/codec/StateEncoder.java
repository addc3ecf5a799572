package dev.orrery.internal.codec;

import dev.orrery.Box;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.field.ColumnType;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.layer.LayerSpec;
import dev.orrery.internal.layer.Tiling;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.state.Contents;
import dev.orrery.internal.state.StateWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Describes state as the records of a save or a message, and stores its pages. */
final class StateEncoder {
  private static final Struct.Shape COLUMN = new Struct.Shape("Column", "name", "type", "pages");
  static final Struct.Shape TABLE = new Struct.Shape("Table", "name", "rows", "columns");
  private static final Struct.Shape POPULATION =
      new Struct.Shape(
          "Population", "kinds", "links", "firstFreeLink", "timers", "nextTimerOrder", "intents");

  static final Struct.Shape LAYER =
      new Struct.Shape("Layer", "name", "type", "bounds", "blank", "pageBits", "pages");
  private static final Struct.Shape LAYER_PAGE =
      new Struct.Shape("LayerPage", "x", "y", "z", "cells");

  /** The shapes that travellers between two nodes have. */
  static final List<Struct.Shape> SHAPES = List.of(COLUMN, TABLE, POPULATION);

  /** For a tree or a message, which is one value with all its pages inside. */
  static final StateEncoder IN_LINE = new StateEncoder(PageWriter::inLine, true);

  private final Pages pages;

  private final boolean isForNode;

  /** Stores the first cells of a frozen array, and gives the value that stands for them. */
  interface Pages {
    /** The identity of {@code version} stands for the cells. */
    Object store(Object version, Supplier<Object> array, int cells);
  }

  StateEncoder(Pages pages, boolean isForNode) {
    this.pages = pages;
    this.isForNode = isForNode;
  }

  /** The record of that name, with the members that {@code content} writes. */
  Struct record(String name, Consumer<StateWriter> content) {
    Members members = new Members();
    content.accept(members);
    return new Struct(new Struct.Shape(name, members.names), members.values);
  }

  Struct population(Population population) {
    return POPULATION.of(
        population.occupiedTables().stream().map(this::table).toList(),
        fixedTable("links", population.links.rows()),
        population.links.firstFree(),
        fixedTable("timers", population.timers.rows()),
        population.timers.nextOrder(),
        fixedTable("intents", population.intents.rows()));
  }

  /** A kind's table, or one of variables. Its first two columns are the ids and the links. */
  Struct table(EntityTable table) {
    List<Struct> columns = new ArrayList<>();
    for (Column own : List.of(KindDef.ID, KindDef.LINK)) {
      columns.add(column(table.rows, own, ColumnType.of(own.arrayType())));
    }
    table
        .kind
        .fieldDefs()
        .forEach(field -> columns.add(column(table.rows, field.column(), ColumnType.of(field))));
    return TABLE.of(table.kind.name(), table.rows.size(), columns);
  }

  /** A table with a fixed schema. With no rows it has no columns either. */
  private Struct fixedTable(String name, PagedTable rows) {
    List<Column> columns = rows.size() == 0 ? List.of() : rows.schema().columns();
    return TABLE.of(
        name,
        rows.size(),
        columns.stream()
            .map(column -> column(rows, column, ColumnType.of(column.arrayType())))
            .toList());
  }

  private Struct column(PagedTable rows, Column column, ColumnType type) {
    List<Object> saved = new ArrayList<>();
    for (int number = 0; number < rows.usedBlocks(); number++) {
      int at = number;
      // Any other frozen page is its own version, and one for another node needs none.
      Object version = rows.isPaged() ? rows.version(at, column) : rows.page(at, column);
      saved.add(pages.store(version, () -> rows.page(at, column), rows.rowsIn(at)));
    }
    return COLUMN.of(column.name(), type.toString(), saved);
  }

  private Struct layer(LayerCells layer) {
    Tiling tiling = layer.tiling;
    List<Struct> saved = new ArrayList<>();
    for (LayerCells.Patch page : layer.pages()) {
      Box box = page.box();
      saved.add(
          LAYER_PAGE.of(
              box.minX(),
              box.minY(),
              box.minZ(),
              pages.store(page.version(), page::cells, tiling.pageCells())));
    }
    LayerSpec spec = layer.spec;
    return LAYER.of(
        spec.name(),
        spec.type().toString(),
        spec.bounds(),
        spec.blank(),
        List.of(tiling.bitsX(), tiling.bitsY(), tiling.bitsZ()),
        saved);
  }

  private final class Members implements StateWriter {
    private final List<String> names = new ArrayList<>();
    private final List<@Nullable Object> values = new ArrayList<>();

    @Override
    public void value(String member, @Nullable Object value) {
      names.add(member);
      values.add(value);
    }

    @Override
    public void table(String member, PagedTable rows) {
      value(member, fixedTable(member, rows));
    }

    @Override
    public void tables(String member, Map<String, KeyedRows> byName) {
      List<Struct> tables = new ArrayList<>();
      byName.forEach((name, table) -> tables.add(fixedTable(name, table.rows())));
      value(member, tables);
    }

    @Override
    public void layers(String member, Collection<LayerCells> layers) {
      value(member, layers.stream().map(StateEncoder.this::layer).toList());
    }

    @Override
    public void variables(String member, EntityTable variables) {
      value(member, StateEncoder.this.table(variables));
    }

    @Override
    public void population(String member, Population population) {
      value(member, StateEncoder.this.population(population));
    }

    @Override
    public void contents(String member, Contents contents) {
      value(member, record("Contents", contents::writeTo));
    }

    @Override
    public boolean isForNode() {
      return isForNode;
    }
  }
}
