package dev.orrery.internal.field;

import dev.orrery.internal.page.ArrayType;
import java.util.Locale;

/** What a saved column holds. */
public enum ColumnType {
  BOOLEAN(ArrayType.BOOLEAN),
  INT(ArrayType.INT),
  LONG(ArrayType.LONG),
  FLOAT(ArrayType.FLOAT),
  DOUBLE(ArrayType.DOUBLE),
  REF(ArrayType.LONG),
  VALUE(ArrayType.OBJECT),
  LIST(ArrayType.OBJECT),
  MAP(ArrayType.OBJECT),
  REF_LIST(ArrayType.OBJECT),
  REF_MAP(ArrayType.OBJECT);

  public final ArrayType arrayType;
  private final String savedName = name().toLowerCase(Locale.ROOT).replace('_', '-');

  ColumnType(ArrayType arrayType) {
    this.arrayType = arrayType;
  }

  /** The plainest type whose pages are such arrays. */
  public static ColumnType of(ArrayType arrayType) {
    return switch (arrayType) {
      case BOOLEAN -> BOOLEAN;
      case INT -> INT;
      case LONG -> LONG;
      case FLOAT -> FLOAT;
      case DOUBLE -> DOUBLE;
      case OBJECT -> VALUE;
    };
  }

  public static ColumnType of(FieldDef field) {
    if (field instanceof FieldDef.OfList) {
      return field.holdsRefs() ? REF_LIST : LIST;
    }
    if (field instanceof FieldDef.OfMap) {
      return field.holdsRefs() ? REF_MAP : MAP;
    }
    return field.holdsRefs() ? REF : of(field.column().arrayType());
  }

  /** Whether the other type is a different one that holds every number of this. */
  public boolean widensTo(ColumnType other) {
    return (this == INT && other == LONG) || ((this == INT || this == FLOAT) && other == DOUBLE);
  }

  @Override
  public String toString() {
    return savedName;
  }
}
