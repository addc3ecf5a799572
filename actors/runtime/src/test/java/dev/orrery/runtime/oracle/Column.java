package dev.orrery.runtime.oracle;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/** The fields of the random models, as both sides know them. */
enum Column {
  FLAG(true),
  INT(7),
  LONG(0L),
  FLOAT(0.5f),
  DOUBLE(-1.0),
  REF(null),
  TEXT(null),
  NOTE(new Note(0)),
  LIST(null),
  MAP(null),
  REF_LIST(null),
  REF_MAP(null),
  /** The id of the last timer set, to have something to cancel. */
  TIMER(0L),
  /** What hooks saw in one tick, so that what is visible only inside a hook is compared too. */
  JOURNAL(null),
  JOURNAL_TICK(0L);

  static final List<Column> PRIMITIVES = List.of(FLAG, INT, LONG, FLOAT, DOUBLE);

  /** Those that take random writes. */
  static final List<Column> DATA =
      List.of(FLAG, INT, LONG, FLOAT, DOUBLE, REF, TEXT, NOTE, LIST, MAP, REF_LIST, REF_MAP);

  static final List<Column> VARIABLES = List.of(values());

  private final Object initial;

  Column(Object initial) {
    this.initial = initial;
  }

  Object initial() {
    return switch (this) {
      case LIST, REF_LIST, JOURNAL -> new ArrayList<>();
      case MAP, REF_MAP -> new LinkedHashMap<>();
      default -> initial;
    };
  }
}
