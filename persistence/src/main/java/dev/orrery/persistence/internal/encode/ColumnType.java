package dev.orrery.persistence.internal.encode;

import dev.orrery.internal.base.Names;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.page.Bank;
import dev.orrery.persistence.internal.value.Malformed;
import dev.orrery.persistence.internal.value.Struct;
import java.util.Arrays;
import java.util.Locale;

/** What a saved column holds. */
public enum ColumnType {
  BOOLEAN(Bank.BOOLEAN),
  INT(Bank.INT),
  LONG(Bank.LONG),
  FLOAT(Bank.FLOAT),
  DOUBLE(Bank.DOUBLE),
  REF(Bank.LONG),
  VALUE(Bank.OBJECT),
  LIST(Bank.OBJECT),
  MAP(Bank.OBJECT),
  REF_LIST(Bank.OBJECT),
  REF_MAP(Bank.OBJECT);

  public final Bank bank;

  ColumnType(Bank bank) {
    this.bank = bank;
  }

  /** The plainest type of a bank. */
  public static ColumnType of(Bank bank) {
    return Arrays.stream(values()).filter(type -> type.bank == bank).findFirst().orElseThrow();
  }

  public static ColumnType of(FieldDef field) {
    if (field instanceof FieldDef.OfList) {
      return field.holdsRefs() ? REF_LIST : LIST;
    }
    if (field instanceof FieldDef.OfMap) {
      return field.holdsRefs() ? REF_MAP : MAP;
    }
    return field.holdsRefs() ? REF : of(field.column().bank());
  }

  /** The type of a saved column. */
  public static ColumnType of(Struct column) {
    String name = column.text("type");
    return Arrays.stream(values())
        .filter(type -> type.toString().equals(name))
        .findFirst()
        .orElseThrow(() -> new Malformed("has a column of the unknown type " + Names.quote(name)));
  }

  /** Whether the other type is a different one that holds every number of this. */
  public boolean widensTo(ColumnType other) {
    return (this == INT && other == LONG) || ((this == INT || this == FLOAT) && other == DOUBLE);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
