package dev.orrery.internal.field;

import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.page.ArrayType;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A kind as the kernel sees it. Two kinds that are declared alike are equal. */
public final class KindDef implements Kind {
  /** Every entity's id. */
  public static final Column ID = Column.numbered("id", ArrayType.LONG, 0, 0L);

  /** An entity's row in the table of links, or 0 while it has needed none. */
  public static final Column LINK = Column.numbered("link", ArrayType.INT, 0, 0);

  private final String name;
  private final List<FieldDef> fields;
  private final List<FieldDef> refFields;
  private final List<SpaceDef> spaces;
  private final Map<String, FieldDef> fieldsByName = new LinkedHashMap<>();
  private final Schema schema;
  private final int hash;
  private final boolean hasEdges;

  public KindDef(String name, List<Field> fields) {
    this.name = Names.check("kind", name);
    spaces = fields.stream().filter(SpaceDef.class::isInstance).map(SpaceDef.class::cast).toList();
    this.fields = fields.stream().flatMap(KindDef::partsOf).toList();
    List<Column> columns = new ArrayList<>(List.of(ID, LINK));
    for (FieldDef field : this.fields) {
      if (fieldsByName.put(field.name(), field) != null) {
        throw new IllegalArgumentException(
            Names.quote(name) + " has two fields named " + Names.quote(field.name()));
      }
      columns.add(field.column());
    }
    refFields = this.fields.stream().filter(FieldDef::holdsRefs).toList();
    schema = new Schema(columns);
    hash = name.hashCode();
    hasEdges = spaces.stream().anyMatch(SpaceDef::hasEdges);
  }

  /** A kind that a user declares. It throws if a field is only a part of a space. */
  public static KindDef of(String name, List<Field> fields) {
    fields.stream().filter(field -> !(field instanceof SpaceDef)).forEach(FieldDef::plain);
    return new KindDef(name, fields);
  }

  private static Stream<FieldDef> partsOf(Field field) {
    return field instanceof SpaceDef space
        ? space.parts().stream().map(FieldDef.class::cast)
        : Stream.of((FieldDef) field);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<Field> fields() {
    return Collections.unmodifiableList(fields);
  }

  public List<FieldDef> fieldDefs() {
    return fields;
  }

  /** The fields that hold references. */
  public List<FieldDef> refFields() {
    return refFields;
  }

  public List<SpaceDef> spaces() {
    return spaces;
  }

  /** Whether this kind is in a network. */
  public boolean hasEdges() {
    return hasEdges;
  }

  public Schema schema() {
    return schema;
  }

  /**
   * Whether this kind has a field. A primitive field matches by name and type, whatever its initial
   * value, as it does for reads and writes.
   */
  public boolean has(Field field) {
    if (field instanceof SpaceDef) {
      return spaces.contains(field);
    }
    FieldDef own = fieldsByName.get(field.name());
    return own == field
        || (own != null
            && own.getClass() == field.getClass()
            && own.column().managed() == ((FieldDef) field).column().managed()
            && (own.column().arrayType() != ArrayType.OBJECT || own.equals(field)));
  }

  /** The end of an error message about a missing field, which says what this kind has instead. */
  public String explainLackOf(Field field) {
    return fieldsByName.containsKey(field.name())
        ? "its field of that name is declared differently"
        : "it has " + Names.list(fieldsByName.keySet());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof KindDef kind
            && name.equals(kind.name)
            && fields.equals(kind.fields)
            && spaces.equals(kind.spaces));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return name;
  }
}
