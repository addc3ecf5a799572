package dev.orrery.runtime.oracle;

import dev.orrery.Admission;
import dev.orrery.DimensionBuilder;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.Query;
import dev.orrery.Refusal;
import java.util.List;
import java.util.stream.Stream;

/** Turns a program into a model of Orrery's. */
final class RealModel {
  /** A record's name is unique in a model, so each use of a note has a wrapper. */
  record Mail(Note note) {}

  record Alarm(Note note) {}

  record Nudge(Note note) {}

  private static final List<Field> FIELDS =
      Stream.of(Column.values()).map(RealModel::declare).toList();
  private static final List<Kind> KINDS =
      Species.ALL.stream().map(s -> Kind.of(s.name(), fields(s.columns))).toList();

  private RealModel() {}

  static Model of(Program program) {
    Model.Builder model =
        Model.builder()
            .kinds(KINDS.toArray(Kind[]::new))
            .dimensionType("random", type -> describe(type, program))
            .onEntityTimer(
                Nudge.class,
                (d, e, nudge) ->
                    program.onEntityTimer(new RealDimension(d), new RealEntity(e), nudge.note()));
    program.scenario().dimensions().forEach(name -> model.dimension(name, "random"));
    return model.build();
  }

  static Field field(Column column) {
    return FIELDS.get(column.ordinal());
  }

  static Kind kind(Species species) {
    return KINDS.get(species.ordinal());
  }

  static Query query(Selector selector) {
    if (selector.equals(Selector.EVERYTHING)) {
      return Query.EVERYTHING;
    }
    return selector.only() == null
        ? Query.having(fields(selector.columns()))
        : kind(selector.only());
  }

  private static void describe(DimensionBuilder type, Program program) {
    type.variables(fields(Column.VARIABLES))
        .onCreate(d -> program.onCreate(new RealDimension(d)))
        .onStart(d -> program.onStart(new RealDimension(d)))
        .onStop(d -> program.onStop(new RealDimension(d)))
        .onMessage(Mail.class, (d, mail) -> program.onMessage(new RealDimension(d), mail.note()))
        .onTimer(Alarm.class, (d, alarm) -> program.onTimer(new RealDimension(d), alarm.note()))
        .onArrival((d, e, from) -> program.onArrival(new RealDimension(d), new RealEntity(e), from))
        .onReturn(
            (d, e, refusal) ->
                program.onReturn(
                    new RealDimension(d),
                    new RealEntity(e),
                    refusal.destination(),
                    refusal.cause().name(),
                    refusal.cause() == Refusal.Cause.REFUSED ? refusal.reason() : null));
    for (int i = 0; i < Program.TICK_HOOKS; i++) {
      int hook = i;
      type.onTick(d -> program.onTick(new RealDimension(d), hook));
    }
    for (int i = 0; i < Program.ADMIT_HOOKS; i++) {
      int hook = i;
      type.admit(
          (d, e, from) -> {
            String reason = program.admit(new RealDimension(d), new RealEntity(e), from, hook);
            return reason == null ? Admission.ADMIT : Admission.refuse(reason);
          });
    }
  }

  private static Field[] fields(List<Column> columns) {
    return columns.stream().map(RealModel::field).toArray(Field[]::new);
  }

  private static Field declare(Column column) {
    String name = column.name();
    Object initial = column.initial();
    return switch (column) {
      case FLAG -> Field.ofBoolean(name, (boolean) initial);
      case INT -> Field.ofInt(name, (int) initial);
      case LONG, TIMER, JOURNAL_TICK -> Field.ofLong(name, (long) initial);
      case FLOAT -> Field.ofFloat(name, (float) initial);
      case DOUBLE -> Field.ofDouble(name, (double) initial);
      case REF -> Field.ofRef(name);
      case TEXT -> Field.ofValue(name, String.class);
      case NOTE -> Field.ofValue(name, Note.class, (Note) initial);
      case LIST -> Field.ofList(name, Integer.class);
      case JOURNAL -> Field.ofList(name, String.class);
      case MAP -> Field.ofMap(name, String.class, Long.class);
      case REF_LIST -> Field.ofRefList(name);
      case REF_MAP -> Field.ofRefMap(name, String.class);
    };
  }
}
