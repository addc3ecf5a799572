package dev.orrery.persistence.internal.decode;

import dev.orrery.Command;
import dev.orrery.Event;
import dev.orrery.Job;
import dev.orrery.Outcome;
import dev.orrery.Region;
import dev.orrery.Upgrade;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.command.BuiltIn;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.dimension.Output.Answer;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.layer.CellBlock;
import dev.orrery.internal.model.AnswerTypes;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.model.Versions;
import dev.orrery.internal.scheduler.PendingJob.JobResult;
import dev.orrery.internal.transaction.Scheduled;
import dev.orrery.internal.value.SavedNames;
import dev.orrery.internal.value.ValueSchema;
import dev.orrery.persistence.internal.value.EnumConstant;
import dev.orrery.persistence.internal.value.Struct;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Binds the built-in records whose types depend on the model, and lists the classes that a slot
 * accepts.
 */
final class BuiltInValues {
  private static final Logger LOG = LoggerFactory.getLogger(BuiltInValues.class);

  private final ModelDef model;
  private final UpgradeMapping upgrades;
  private final Binder binder;
  private final Function<Struct, Object> trees;

  BuiltInValues(
      ModelDef model, UpgradeMapping upgrades, Binder binder, Function<Struct, Object> trees) {
    this.model = model;
    this.upgrades = upgrades;
    this.binder = binder;
    this.trees = trees;
  }

  /** A slot that is no field or component. Errors call it by its purpose. */
  static Slot slot(Type type, String purpose) {
    return new Slot(type, Upgrade.Part.CLASS, purpose, false);
  }

  /** The records and enums that a type may hold, by the names under which they are saved. */
  Map<String, Class<?>> classesFor(Class<?> type) {
    Stream<Class<?>> classes = ValueSchema.of(type).variants().stream();
    if (type == Record.class || type == Command.class) {
      classes =
          Stream.of(
                  model.saves().records().values().stream(),
                  ValueSchema.of(BuiltIn.class).variants().stream(),
                  Arrays.stream(Event.class.getClasses()),
                  Stream.<Class<?>>of(Scheduled.class))
              .flatMap(part -> part)
              .filter(type::isAssignableFrom);
    }
    return classes.distinct().collect(Collectors.toMap(SavedNames::of, known -> known));
  }

  /** The object for a saved record, or null if the record needs no special treatment. */
  @Nullable Object bind(Struct struct, Slot slot) {
    String name = struct.shape.name();
    Object value =
        switch (name.startsWith(SavedNames.OWN) ? name.substring(SavedNames.OWN.length()) : "") {
          case "Region" -> region(struct);
          case "Tree" -> trees.apply(struct);
          case "Answer" -> answer(struct);
          case "JobResult" -> jobResult(struct);
          case "SetShared" -> setShared(struct);
          case "Store" -> store(struct);
          default -> null;
        };
    if (value != null && value != Binder.DROPPED && !slot.raw().isInstance(value)) {
      throw upgrades.changed(slot.part(), slot.name(), name, slot.raw().getSimpleName(), false);
    }
    return value;
  }

  private static Region region(Struct struct) {
    return new CellBlock(SavedLayer.boxOf(struct.struct("box")), SavedLayer.cellsOf(struct));
  }

  private Object answer(Struct struct) {
    if (!(binder.bind(struct.any("command"), slot(Command.class, "an outcome"))
        instanceof Command<?> command)) {
      return Binder.DROPPED;
    }
    OutcomeValue<?> outcome =
        outcome(struct, command.getClass(), AnswerTypes.ofCommand(command.getClass()));
    return outcome == null ? Binder.DROPPED : new Answer(command, outcome);
  }

  /** Binds a job's result from a journal. It is dropped if an upgrade drops the job or answer. */
  private Object jobResult(Struct struct) {
    String name = upgrades.nameOf(Upgrade.Part.CLASS, struct.text("type"));
    if (name == null) {
      return Binder.DROPPED;
    }
    Class<?> type = model.saves().records().get(name);
    if (type == null || !Job.class.isAssignableFrom(type)) {
      throw upgrades.unknown(Upgrade.Part.CLASS, name, " for an onJob hook");
    }
    OutcomeValue<?> outcome = outcome(struct, type, AnswerTypes.ofJob(type));
    return outcome == null ? Binder.DROPPED : new JobResult(struct.whole("id"), name, outcome);
  }

  /** The outcome in a record, or null if an upgrade has dropped its answer. */
  private @Nullable OutcomeValue<?> outcome(Struct holder, Class<?> asked, Type answerType) {
    Struct outcome = holder.struct("outcome");
    Outcome.Status status =
        Outcome.Status.valueOf(outcome.get("status", EnumConstant.class).name());
    Object answer = binder.bind(outcome.any("answer"), slot(answerType, asked.getSimpleName()));
    return answer == Binder.DROPPED
        ? null
        : new OutcomeValue<>(status, answer, outcome.text("reason"), null);
  }

  private Object setShared(Struct struct) {
    Versions.Fate fate =
        upgrades.fateOf(Upgrade.Part.FIELD, struct.text("field"), Versions.Owner.SHARED);
    String name = fate.name();
    if (fate.retired() != null) {
      LOG.warn(
          "a command that would set the retired field {} to {} is dropped",
          Names.quote(fate.retired().name()),
          struct.any("stored"));
    }
    if (name == null) {
      return Binder.DROPPED;
    }
    FieldDef field =
        model.shared().values().fieldDefs().stream()
            .filter(known -> known.name().equals(name))
            .findFirst()
            .orElseThrow(() -> upgrades.unknown(Upgrade.Part.FIELD, name, " in a command"));
    Class<?> type =
        field instanceof FieldDef.OfValue<?> value
            ? value.codec().stored()
            : Objects.requireNonNull(field.column().initial()).getClass();
    Object stored =
        binder.bind(struct.any("stored"), new Slot(type, Upgrade.Part.FIELD, name, fate.widened()));
    return stored == Binder.DROPPED ? stored : new BuiltIn.SetShared(field, stored);
  }

  private Object store(Struct struct) {
    Versions.Fate fate =
        upgrades.fateOf(Upgrade.Part.STORAGE, struct.text("storage"), Versions.Owner.SHARED);
    String name = fate.name();
    if (name == null) {
      return Binder.DROPPED;
    }
    StorageDef<?> storage =
        model.shared().homes().keySet().stream()
            .filter(known -> known.name().equals(name))
            .findFirst()
            .orElseThrow(() -> upgrades.unknown(Upgrade.Part.STORAGE, name, " in a command"));
    Object stored =
        binder.bind(
            struct.any("stored"),
            new Slot(storage.codec().stored(), Upgrade.Part.STORAGE, name, fate.widened()));
    return stored == Binder.DROPPED
        ? stored
        : new BuiltIn.Store(storage, struct.text("key"), stored);
  }
}
