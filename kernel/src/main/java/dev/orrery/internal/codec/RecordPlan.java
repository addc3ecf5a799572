package dev.orrery.internal.codec;

import static dev.orrery.Upgrade.Part.DIMENSION;
import static dev.orrery.Upgrade.Part.DIMENSION_TYPE;
import static dev.orrery.Upgrade.Part.OBJECTIVE;
import static java.util.Map.entry;

import dev.orrery.Command;
import dev.orrery.Upgrade;
import dev.orrery.ValueList;
import dev.orrery.ValueMap;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.codec.SaveDecoder.MismatchException;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.model.Versions;
import dev.orrery.internal.value.SavedNames;
import dev.orrery.internal.value.ValueSchema;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How the parts of one saved shape become a record of one class. */
final class RecordPlan {
  /**
   * The components of Orrery's own records that hold the name of a dimension, its type or an
   * objective.
   */
  private static final Map<String, Upgrade.Part> MENTIONS =
      Map.ofEntries(
          entry("orrery.AddDimension.name", DIMENSION),
          entry("orrery.AddDimension.type", DIMENSION_TYPE),
          entry("orrery.RemoveDimension.name", DIMENSION),
          entry("orrery.EndQuarantine.dimension", DIMENSION),
          entry("orrery.Teleport.destination", DIMENSION),
          entry("orrery.PutBack.dimension", DIMENSION),
          entry("orrery.MoveTo.destination", DIMENSION),
          entry("orrery.Refusal.destination", DIMENSION),
          entry("orrery.SpawnPoint.dimension", DIMENSION),
          entry("orrery.Teleported.source", DIMENSION),
          entry("orrery.Teleported.destination", DIMENSION),
          entry("orrery.Returned.source", DIMENSION),
          entry("orrery.DimensionAdded.name", DIMENSION),
          entry("orrery.DimensionAdded.type", DIMENSION_TYPE),
          entry("orrery.DimensionRemoved.name", DIMENSION),
          entry("orrery.Quarantined.dimension", DIMENSION),
          entry("orrery.NumberedEvent.from", DIMENSION),
          entry("orrery.OutboxAppend.outbox", Upgrade.Part.OUTBOX),
          entry("orrery.PollOutbox.outbox", Upgrade.Part.OUTBOX),
          entry("orrery.AddObjective.name", OBJECTIVE),
          entry("orrery.RemoveObjective.name", OBJECTIVE),
          entry("orrery.AddScore.objective", OBJECTIVE),
          entry("orrery.SetScore.objective", OBJECTIVE));

  /** The slot of each saved part, or null if an upgrade has dropped the part. */
  final @Nullable Slot[] slots;

  private final Class<?> type;
  private final ValueSchema schema;
  private final Constructor<?> constructor;
  private final int[] positions;
  private final @Nullable Object[] defaults;

  private final UpgradeMapping upgrades;

  /** The sort of name that each component holds, or null if it holds none. */
  private final Upgrade.@Nullable Part[] mentions;

  RecordPlan(Struct.Shape shape, Class<?> type, UpgradeMapping upgrades) {
    this.type = type;
    this.upgrades = upgrades;
    schema = ValueSchema.of(type);
    List<String> names = schema.componentNames();
    slots = new Slot[shape.parts().size()];
    positions = new int[slots.length];
    Set<String> taken = new HashSet<>();
    for (int i = 0; i < slots.length; i++) {
      String saved = shape.parts().get(i);
      Versions.Fate fate =
          upgrades.fateOf(
              Upgrade.Part.COMPONENT, saved, new Versions.Owner(Upgrade.Part.CLASS, shape.name()));
      if (fate.name() != null) {
        String name = SavedNames.of(type) + "." + fate.name();
        positions[i] = names.indexOf(fate.name());
        if (positions[i] < 0) {
          throw upgrades.unknown(Upgrade.Part.COMPONENT, name, "");
        }
        if (!taken.add(name)) {
          throw new MismatchException(
              "two of its components would both become " + Names.quote(name));
        }
        slots[i] =
            new Slot(
                schema.componentType(positions[i]), Upgrade.Part.COMPONENT, name, fate.widened());
      }
    }
    Map<String, Object> fills = upgrades.fillsOf(shape.name());
    for (String filled : fills.keySet()) {
      if (!names.contains(filled)) {
        throw new MismatchException(
            "an upgrade fills %s, which is no component"
                .formatted(Names.quote(SavedNames.of(type) + "." + filled)));
      }
    }
    mentions =
        names.stream()
            .map(name -> MENTIONS.get(SavedNames.of(type) + "." + name))
            .toArray(Upgrade.Part[]::new);
    defaults =
        IntStream.range(0, names.size())
            .mapToObj(i -> fills.getOrDefault(names.get(i), emptyOf(schema.componentClass(i))))
            .toArray();
    constructor = schema.constructor();
  }

  /** Makes the record from one value for each saved part. */
  Object make(List<@Nullable Object> values) {
    @Nullable Object[] arguments = defaults.clone();
    for (int i = 0; i < slots.length; i++) {
      if (slots[i] != null) {
        arguments[positions[i]] = values.get(i);
      }
    }
    try {
      return upgrades.isCurrent()
          ? checked(constructor.newInstance(arguments), arguments)
          : withNewNames(arguments);
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
      throw new MismatchException(
          "record %s cannot be made of what was saved, and of any fill for a new component: %s"
              .formatted(type.getSimpleName(), cause),
          cause);
    }
  }

  /** A constructor that changes its arguments would change them again at each restore. */
  private Object checked(Object record, @Nullable Object[] arguments) {
    for (int i = 0; i < slots.length; i++) {
      Slot slot = slots[i];
      if (slot != null
          && !Objects.equals(schema.component(record, positions[i]), arguments[positions[i]])) {
        throw new MismatchException(
            "a constructor changes the saved %s; move that to a factory method, or raise the model's version to accept it"
                .formatted(Names.quote(slot.name())));
      }
    }
    return record;
  }

  private Object withNewNames(@Nullable Object[] arguments) throws ReflectiveOperationException {
    for (int i = 0; i < mentions.length; i++) {
      Upgrade.Part part = mentions[i];
      if (part != null && arguments[i] instanceof String name) {
        arguments[i] = upgrades.mention(part, name);
      }
    }
    Object record = constructor.newInstance(arguments);
    return record instanceof Command.InDimension<?> command
        ? redirected(command, arguments)
        : record;
  }

  /** A user's command does not say which component is its dimension, so each is tried. */
  private Object redirected(Command.InDimension<?> command, @Nullable Object[] arguments)
      throws ReflectiveOperationException {
    String saved = command.dimension();
    String now = saved == null ? null : upgrades.mention(DIMENSION, saved);
    for (int i = 0; now != null && !now.equals(saved) && i < arguments.length; i++) {
      if (saved.equals(arguments[i])) {
        @Nullable Object[] changed = arguments.clone();
        changed[i] = now;
        Command.InDimension<?> other = (Command.InDimension<?>) constructor.newInstance(changed);
        if (now.equals(other.dimension())) {
          return other;
        }
      }
    }
    return command;
  }

  private static @Nullable Object emptyOf(Class<?> type) {
    if (type == ValueMap.class) {
      return ValueMap.of();
    }
    return type == ValueList.class ? ValueList.of() : Array.get(Array.newInstance(type, 1), 0);
  }
}
