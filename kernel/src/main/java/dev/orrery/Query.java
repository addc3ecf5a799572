package dev.orrery;

import dev.orrery.internal.field.FieldDef.FieldQuery;
import java.util.List;

/** Picks entities by kind. A {@link Kind} is itself the query for the entities of that kind. */
public interface Query {
  /** Every entity. */
  Query EVERYTHING = having();

  /** The entities of every kind that has all of these fields. */
  static Query having(Field... fields) {
    return new FieldQuery(List.of(fields));
  }
}
