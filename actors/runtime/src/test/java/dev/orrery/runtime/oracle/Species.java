package dev.orrery.runtime.oracle;

import java.util.List;
import java.util.stream.Stream;

/** The kinds of the random models, in the model's order. They overlap, for changes of kind. */
enum Species {
  MOTE(Column.INT, Column.DOUBLE, Column.REF),
  BEAST(Stream.concat(Column.DATA.stream(), Stream.of(Column.TIMER)).toArray(Column[]::new)),
  BARE,
  CART(Column.REF_MAP, Column.TIMER, Column.FLOAT, Column.INT, Column.LIST, Column.REF_LIST),
  GHOST(Column.TEXT, Column.LONG, Column.FLAG, Column.REF, Column.MAP, Column.DOUBLE);

  static final List<Species> ALL = List.of(values());

  final List<Column> columns;

  Species(Column... columns) {
    this.columns = List.of(columns);
  }
}
