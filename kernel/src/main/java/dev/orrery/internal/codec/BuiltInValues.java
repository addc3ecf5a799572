package dev.orrery.internal.codec;

import dev.orrery.Command;
import dev.orrery.Event;
import dev.orrery.Field;
import dev.orrery.Job;
import dev.orrery.Outcome;
import dev.orrery.Storage;
import dev.orrery.Upgrade;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.command.BuiltIn;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.dimension.Output.Answer;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.format.EnumConstant;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.layer.CellBlock;
import dev.orrery.internal.model.AnswerTypes;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.model.Versions;
import dev.orrery.internal.scheduler.PendingJob.JobResult;
import dev.orrery.internal.transaction.Scheduled;
import dev.orrery.internal.value.SavedNames;
import dev.orrery.internal.value.ValueSchema;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Binds the built-in records whose types depend on the model, and lists the classes that a slot
 * accepts.
 */
final class BuiltInValues {
  private final StateDecoder decoder;
  private final ModelDef model;
  private final UpgradeMapping upgrades;

  BuiltInValues(StateDecoder decoder) {
    this.decoder = decoder;
    model = decoder.model;
    upgrades = decoder.upgrades;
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
          case "Region" ->
              new CellBlock(SavedLayer.boxOf(struct.struct("box")), SavedLayer.cellsOf(struct));
          case "Tree" -> decoder.tree(struct);
          case "Answer" -> answer(struct);
          case "JobResult" -> jobResult(struct);
          case "Replied" -> replied(struct);
          case "SetShared" -> setShared(struct);
          case "Store" -> store(struct);
          default -> null;
        };
    if (value != null && value != Binder.DROPPED && !slot.raw().isInstance(value)) {
      throw upgrades.changed(slot.part(), slot.name(), name, slot.raw().getSimpleName(), false);
    }
    return value;
  }

  private Object answer(Struct struct) {
    if (!(decoder.binder.bind(struct.any("command"), Slot.of(Command.class, "an outcome"))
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

  /** Only the run that wrote it has a use for the answer, so an upgrade may drop that alone. */
  private Object replied(Struct struct) {
    String name = upgrades.nameOf(Upgrade.Part.CLASS, struct.text("type"));
    Class<?> type = name == null ? null : model.saves().records().get(name);
    OutcomeValue<?> outcome =
        type == null ? null : outcome(struct, type, AnswerTypes.ofRequest(type));
    return new Output.Replied(
        struct.count("number"),
        struct.text("type"),
        outcome != null
            ? outcome
            : OutcomeValue.of(
                Outcome.Status.FAILED, "the model no longer has the class of its reply"));
  }

  /** The outcome in a record, or null if an upgrade has dropped its answer. */
  private @Nullable OutcomeValue<?> outcome(Struct holder, Class<?> asked, Type answerType) {
    Struct outcome = holder.struct("outcome");
    Outcome.Status status =
        Outcome.Status.valueOf(outcome.get("status", EnumConstant.class).name());
    Object answer =
        decoder.binder.bind(
            outcome.any("answer"),
            Slot.of(OutcomeValue.answerTypeFor(status, answerType), asked.getSimpleName()));
    return answer == Binder.DROPPED
        ? null
        : new OutcomeValue<>(status, answer, outcome.text("reason"), null);
  }

  private Object setShared(Struct struct) {
    Versions.Fate fate =
        upgrades.fateOf(Upgrade.Part.FIELD, struct.text("field"), Versions.Owner.SHARED);
    String name = fate.name();
    if (fate.retired() != null) {
      UpgradeMapping.LOG.warn(
          "a command that would set the retired field {} to {} is dropped",
          Names.quote(fate.retired().name()),
          struct.any("stored"));
    }
    if (name == null) {
      return Binder.DROPPED;
    }
    List<FieldDef> fields = model.shared().values().fieldDefs();
    FieldDef field =
        upgrades.declared(Upgrade.Part.FIELD, name, " in a command", fields, Field::name);
    Class<?> type =
        field instanceof FieldDef.OfValue<?> value
            ? value.codec().stored()
            : Objects.requireNonNull(field.column().initial()).getClass();
    Object stored =
        decoder.binder.bind(
            struct.any("stored"), new Slot(type, Upgrade.Part.FIELD, name, fate.widened()));
    return stored == Binder.DROPPED ? stored : new BuiltIn.SetShared(field, stored);
  }

  private Object store(Struct struct) {
    Versions.Fate fate =
        upgrades.fateOf(Upgrade.Part.STORAGE, struct.text("storage"), Versions.Owner.SHARED);
    String name = fate.name();
    if (name == null) {
      return Binder.DROPPED;
    }
    Set<StorageDef<?>> all = model.shared().homes().keySet();
    StorageDef<?> storage =
        upgrades.declared(Upgrade.Part.STORAGE, name, " in a command", all, Storage::name);
    Object stored =
        decoder.binder.bind(
            struct.any("stored"),
            new Slot(storage.codec().stored(), Upgrade.Part.STORAGE, name, fate.widened()));
    return stored == Binder.DROPPED
        ? stored
        : new BuiltIn.Store(storage, struct.text("key"), stored);
  }
}
