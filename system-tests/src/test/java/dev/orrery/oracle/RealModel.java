package dev.orrery.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Admission;
import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.EndCause;
import dev.orrery.EntityTree;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.Query;
import dev.orrery.Refusal;
import dev.orrery.RefusedException;
import dev.orrery.Request;
import dev.orrery.Storage;
import dev.orrery.ValueType;
import dev.orrery.lua.AsyncEngine;
import dev.orrery.lua.LuaScript;
import dev.orrery.lua.LuaSource;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/** Turns a program into a model of Orrery's. */
final class RealModel {
  /** A record's name is unique in a model, so each use of a note has a wrapper. */
  record Mail(Note note) {}

  record Alarm(Note note) {}

  record Nudge(Note note) {}

  record Whisper(Note note) {}

  record Question(Note note) implements Request<Integer> {}

  record Plea(Note note) implements Request<Integer> {}

  record Objection(Note note) {}

  record News(Note note) {}

  record Charter(Note note) {}

  static final Storage<EntityTree> TREES = Storage.of("trees", EntityTree.class);

  private static final List<Storage<Long>> STORAGES =
      Store.ALL.stream().map(store -> Storage.of(store.name(), Long.class)).toList();

  private static final List<Field> FIELDS =
      Stream.of(Column.values()).map(RealModel::declare).toList();
  private static final List<Kind> KINDS = Species.ALL.stream().map(RealModel::declare).toList();

  private static final String MOTTO = "nothing lost";

  private RealModel() {}

  static Model of(Program program) {
    return builder(program, type -> {}, type -> {}).build();
  }

  /**
   * A model that tells of each dimension whose start hooks have all run, and of each whose stop
   * hooks begin.
   */
  static Model watched(Program program, Consumer<String> onStarted, Consumer<String> onStopping) {
    return builder(
            program,
            type -> type.onStop(d -> onStopping.accept(d.name())),
            type -> type.onStart(d -> onStarted.accept(d.name())))
        .build();
  }

  /** A build with a host state, which also adds something to each type of dimension. */
  static Model of(Program program, Consumer<DimensionBuilder> more) {
    return builder(program, more, type -> {})
        .hostState(
            "motto",
            ValueType.of(String.class),
            () -> MOTTO,
            motto -> assertThat(motto).isEqualTo(MOTTO))
        .build();
  }

  /**
   * Each type of dimension gets {@code first} before the program's hooks, and {@code last} after.
   */
  private static Model.Builder builder(
      Program program, Consumer<DimensionBuilder> first, Consumer<DimensionBuilder> last) {
    Scenario scenario = program.scenario();
    Function<Dimension, Realm> realm = d -> new RealDimension(d, scenario);
    Model.Builder model =
        Model.builder()
            .kinds(KINDS.toArray(Kind[]::new))
            .addressable(Species.ADDRESSABLE.stream().map(RealModel::kind).toArray(Kind[]::new))
            .shared(fields(Column.SHARED))
            .sharedStorage(TREES)
            .sharedStorage(storage(Store.HOMELESS))
            .sharedStorage(storage(Store.HOME), Store.HOME.home)
            .objectives(SharedSteps.FIRST_OBJECTIVES.toArray(String[]::new))
            .commands(RealOrders.WholeWorld.class, RealOrders.Visit.class, RealOrders.Call.class)
            .commands(RealOrders.Probe.class, RealOrders.Draw.class)
            .events(News.class)
            .parameters(Extras.SALT)
            .onEntityTimer(
                Nudge.class,
                (d, e, nudge) ->
                    program.onEntityTimer(realm.apply(d), new RealEntity(e), nudge.note()))
            .onEntityMessage(
                Whisper.class,
                (d, e, whisper) ->
                    program.onEntityMessage(realm.apply(d), new RealEntity(e), whisper.note()));
    addRequestsAndEnds(model, program, realm);
    Consumer<DimensionBuilder> hooks =
        (scenario.jobs().inLua() ? first.andThen(newScript()::attachTo) : first)
            .andThen(type -> describe(type, program, realm))
            .andThen(last);
    model.dimensionType(
        Program.PLAIN,
        hooks.andThen(
            type ->
                type.onOutcome(
                    (d, command, outcome) ->
                        program.onOutcome(
                            realm.apply(d),
                            ((RealOrders.Wrapper) command).order(),
                            RealOrders.ending(outcome)))));
    model.dimensionType(
        Program.FOUNDED,
        hooks.andThen(
            type ->
                type.onCreate(
                    Charter.class,
                    (d, charter) -> program.onFounding(realm.apply(d), charter.note()))));
    for (String name : scenario.dimensions()) {
      Note creation = scenario.creationOf(name);
      if (creation == null) {
        model.dimension(name, Program.PLAIN);
      } else {
        model.dimension(name, Program.FOUNDED, new Charter(creation));
      }
    }
    return model;
  }

  private static void addRequestsAndEnds(
      Model.Builder model, Program program, Function<Dimension, Realm> realm) {
    model
        .refusals(Objection.class)
        .onEntityRequest(
            Plea.class,
            (d, e, plea) ->
                reply(
                    plea.note(),
                    () -> program.onEntityMessage(realm.apply(d), new RealEntity(e), plea.note())));
    for (Species species : Species.ALL) {
      if (program.scenario().hasEndHook(species)) {
        model.onEntityEnd(
            kind(species),
            (d, e, cause) ->
                program.onEnd(
                    realm.apply(d), new RealEntity(e), cause == EndCause.DIMENSION_REMOVED));
      }
    }
  }

  private static int reply(Note note, IntSupplier hook) {
    try {
      return hook.getAsInt();
    } catch (PlannedFailure e) {
      throw note.isRefusable() ? new RefusedException(e.getMessage(), new Objection(note)) : e;
    }
  }

  static Storage<Long> storage(Store store) {
    return STORAGES.get(store.ordinal());
  }

  /** Leaves out the reason where Orrery words it. */
  static String refusal(Refusal refusal) {
    return refusal.cause()
        + " "
        + (refusal.cause() == Refusal.Cause.REFUSED ? refusal.reason() : null);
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

  private static LuaScript newScript() {
    return new AsyncEngine()
        .preload(LuaSource.of("chore.lua", Chore.IN_LUA))
        .script(LuaSource.of("extra.lua", Extras.SCRIPT));
  }

  private static void describe(
      DimensionBuilder type, Program program, Function<Dimension, Realm> realm) {
    RealJobs.addHooks(type, program.scenario());
    type.variables(fields(Column.VARIABLES))
        .storages(storage(Store.OWN))
        .layers(RealTerrain.HEAT, RealTerrain.ROCK)
        .onOutcome(
            RealOrders.WholeWorld.class,
            (d, command, outcome) ->
                program.onOutcome(realm.apply(d), command.order(), RealOrders.ending(outcome)))
        .onCreate(d -> program.onCreate(realm.apply(d)))
        .onStart(d -> program.onStart(realm.apply(d)))
        .onStop(d -> program.onStop(realm.apply(d)))
        .onMessage(Mail.class, (d, mail) -> program.onMessage(realm.apply(d), mail.note()))
        .onRequest(
            Question.class,
            (d, asked) ->
                reply(asked.note(), () -> program.onMessage(realm.apply(d), asked.note())))
        .onTimer(Alarm.class, (d, alarm) -> program.onTimer(realm.apply(d), alarm.note()))
        .onArrival((d, e, from) -> program.onArrival(realm.apply(d), new RealEntity(e), from))
        .onReturn(
            (d, e, refusal) ->
                program.onReturn(
                    realm.apply(d), new RealEntity(e), refusal.destination(), refusal(refusal)));
    for (int i = 0; i < Program.TICK_HOOKS; i++) {
      int hook = i;
      type.onTick(d -> program.onTick(realm.apply(d), hook));
    }
    for (int i = 0; i < Program.ADMIT_HOOKS; i++) {
      int hook = i;
      type.admit(
          (d, e, from) -> {
            String reason = program.admit(realm.apply(d), new RealEntity(e), from, hook);
            return reason == null ? Admission.ADMIT : Admission.refuse(reason);
          });
    }
  }

  private static Field[] fields(List<Column> columns) {
    return columns.stream().map(RealModel::field).toArray(Field[]::new);
  }

  private static Kind declare(Species species) {
    return Kind.of(
        species.name(),
        Stream.concat(
                species.columns.stream().map(RealModel::field), Extras.spacesOf(species).stream())
            .toArray(Field[]::new));
  }

  private static Field declare(Column column) {
    String name = column.name();
    Object initial = column.initial();
    return switch (column) {
      case FLAG, COMMANDED -> Field.ofBoolean(name, (boolean) initial);
      case INT -> Field.ofInt(name, (int) initial);
      case LONG, TIMER, JOB, JOURNAL_TICK, REPEATER, DRAWS -> Field.ofLong(name, (long) initial);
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
