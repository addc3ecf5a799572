package dev.orrery.persistence.internal.encode;

import dev.orrery.Box;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.layer.LayerSpec;
import dev.orrery.internal.layer.Tiling;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.persistence.internal.value.Struct;
import java.util.ArrayList;
import java.util.List;

/** Describes tables and layers as records of a save, and stores their pages. */
public final class TableEncoder {
  private static final Struct.Shape COLUMN = new Struct.Shape("Column", "name", "type", "pages");
  public static final Struct.Shape TABLE = new Struct.Shape("Table", "name", "rows", "columns");
  private static final Struct.Shape POPULATION =
      new Struct.Shape(
          "Population", "kinds", "links", "firstFreeLink", "timers", "nextTimerOrder", "intents");

  public static final Struct.Shape LAYER =
      new Struct.Shape("Layer", "name", "type", "bounds", "blank", "pageBits", "pages");
  private static final Struct.Shape LAYER_PAGE =
      new Struct.Shape("LayerPage", "x", "y", "z", "cells");

  /** The shapes that travellers between two nodes have. */
  static final List<Struct.Shape> SHAPES = List.of(COLUMN, TABLE, POPULATION);

  private final Pages pages;

  TableEncoder(Pages pages) {
    this.pages = pages;
  }

  Struct population(Population population) {
    return POPULATION.of(
        population.occupiedTables().stream().map(this::table).toList(),
        table("links", population.links.rows()),
        population.links.firstFree(),
        table("timers", population.timers.rows()),
        population.timers.nextOrder(),
        table("intents", population.intents.rows()));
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
  Struct table(String name, PagedTable rows) {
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
    for (long first = 0; first < rows.size(); first += PagedTable.PAGE_ROWS) {
      Object page = rows.blockOf((int) first).readable(column);
      int count = (int) Math.min(PagedTable.PAGE_ROWS, rows.size() - first);
      saved.add(pages.put(page, count));
    }
    return COLUMN.of(column.name(), type.toString(), saved);
  }

  Struct layer(LayerCells layer) {
    Tiling tiling = layer.tiling;
    List<Struct> saved = new ArrayList<>();
    for (LayerCells.Patch page : layer.pages()) {
      Box box = page.box();
      saved.add(
          LAYER_PAGE.of(
              box.minX(), box.minY(), box.minZ(), pages.put(page.cells(), tiling.pageCells())));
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
}
