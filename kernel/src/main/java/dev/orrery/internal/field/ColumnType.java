package dev.orrery.internal.field;

import dev.orrery.internal.page.ArrayType;
import dev.orrery.internal.page.Column;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a column holds. */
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

  /** The plainest type whose pages are such arrays, which is the first. */
  public static ColumnType of(ArrayType arrayType) {
    return Stream.of(values())
        .filter(type -> type.arrayType == arrayType)
        .findFirst()
        .orElseThrow();
  }

  /** The column of a user's field of this type. */
  public Column column(String name, @Nullable Object initial) {
    return ColumnNumbers.column(this, name, arrayType, initial);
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
