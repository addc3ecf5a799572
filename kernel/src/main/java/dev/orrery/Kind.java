package dev.orrery;

import dev.orrery.internal.field.KindDef;
import java.util.List;

/** A sort of entity: a name and a set of fields. Kinds may share fields. */
public interface Kind extends Query {
  /**
   * Declares a kind. List it in {@link Model.Builder#kinds} to use it. A {@link
   * dev.orrery.space.Space} among the fields puts the kind into that space.
   *
   * @throws IllegalArgumentException if two of the fields have one name
   */
  static Kind of(String name, Field... fields) {
    return KindDef.of(name, List.of(fields));
  }

  /** The name under which the kind is hashed and shown. */
  String name();

  /** The fields, in the order of declaration, with each space's own fields in its place. */
  List<Field> fields();
}
