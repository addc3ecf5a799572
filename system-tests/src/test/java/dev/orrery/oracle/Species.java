package dev.orrery.oracle;

import java.util.List;

/** The kinds of the random models, in the model's order. They overlap, for changes of kind. */
enum Species {
  MOTE(Column.INT, Column.DOUBLE, Column.REF),
  BEAST(Column.with(Column.DATA, Column.TIMER).toArray(Column[]::new)),
  BARE,
  CART(Column.REF_MAP, Column.TIMER, Column.FLOAT, Column.INT, Column.LIST, Column.REF_LIST),
  GHOST(Column.TEXT, Column.LONG, Column.FLAG, Column.REF, Column.MAP, Column.DOUBLE);

  static final List<Species> ALL = List.of(values());
  static final List<Species> ADDRESSABLE = List.of(BEAST, CART, GHOST);

  final List<Column> columns;

  Species(Column... columns) {
    this.columns = List.of(columns);
  }
}
