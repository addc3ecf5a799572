package dev.orrery.oracle;

import java.util.List;

/** A query: one kind, or if that is null, each kind that has all the columns. */
record Selector(Species only, List<Column> columns) {
  static final Selector EVERYTHING = having();

  static Selector of(Species species) {
    return new Selector(species, List.of());
  }

  static Selector having(Column... columns) {
    return new Selector(null, List.of(columns));
  }

  boolean matches(Species species) {
    return only == null ? species.columns.containsAll(columns) : species == only;
  }
}
