package dev.orrery.oracle;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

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
  JOURNAL_TICK(0L),
  /** The id of the last job started. */
  JOB(0L),
  /** The id of the world's repeating timer. */
  REPEATER(0L),
  /** The sum of draws from Orrery's streams. The oracle has none, so only hashes compare it. */
  DRAWS(0L),
  /** Set while a script runs, so that any hook can tell that it may fail. */
  COMMANDED(false);

  static final List<Column> PRIMITIVES = List.of(FLAG, INT, LONG, FLOAT, DOUBLE);

  /** Those that take random writes. */
  static final List<Column> DATA =
      List.of(FLAG, INT, LONG, FLOAT, DOUBLE, REF, TEXT, NOTE, LIST, MAP, REF_LIST, REF_MAP);

  static final List<Column> VARIABLES = with(DATA, TIMER, JOB, JOURNAL, JOURNAL_TICK, DRAWS);

  static final List<Column> SHARED_DATA = with(PRIMITIVES, TEXT, NOTE, LIST, MAP);
  static final List<Column> SHARED =
      with(SHARED_DATA, TIMER, JOURNAL, JOURNAL_TICK, REPEATER, DRAWS, COMMANDED);

  private final Object initial;

  Column(Object initial) {
    this.initial = initial;
  }

  static List<Column> with(List<Column> some, Column... more) {
    return Stream.concat(some.stream(), Stream.of(more)).toList();
  }

  Object initial() {
    return switch (this) {
      case LIST, REF_LIST, JOURNAL -> new ArrayList<>();
      case MAP, REF_MAP -> new LinkedHashMap<>();
      default -> initial;
    };
  }
}
