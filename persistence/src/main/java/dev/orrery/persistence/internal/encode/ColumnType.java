package dev.orrery.persistence.internal.encode;

import dev.orrery.internal.base.Names;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.page.Bank;
import dev.orrery.persistence.internal.value.Malformed;
import dev.orrery.persistence.internal.value.Struct;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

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

  private static final Map<String, ColumnType> BY_NAME =
      Arrays.stream(values())
          .collect(Collectors.toUnmodifiableMap(ColumnType::toString, type -> type));

  public final Bank bank;
  private final String savedName = name().toLowerCase(Locale.ROOT).replace('_', '-');

  ColumnType(Bank bank) {
    this.bank = bank;
  }

  /** The plainest type of a bank. */
  public static ColumnType of(Bank bank) {
    return switch (bank) {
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
    return field.holdsRefs() ? REF : of(field.column().bank());
  }

  /** The type of a saved column. */
  public static ColumnType of(Struct column) {
    String name = column.text("type");
    ColumnType type = BY_NAME.get(name);
    if (type == null) {
      throw new Malformed("has a column of the unknown type " + Names.quote(name));
    }
    return type;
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
