package dev.orrery.internal.codec;

import dev.orrery.Upgrade;
import dev.orrery.ValueList;
import dev.orrery.internal.base.Names;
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
  /** The slot of each saved part, or null if an upgrade has dropped the part. */
  final @Nullable Slot[] slots;

  private final Class<?> type;
  private final ValueSchema schema;
  private final Constructor<?> constructor;
  private final int[] positions;
  private final @Nullable Object[] defaults;

  /** Null if the save is of the model's own version. */
  private final @Nullable NameUpgrader nameUpgrader;

  RecordPlan(Struct.Shape shape, Class<?> type, UpgradeMapping upgrades) {
    this.type = type;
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
    nameUpgrader = upgrades.isCurrent() ? null : new NameUpgrader(type, upgrades);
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
      return nameUpgrader == null
          ? checked(constructor.newInstance(arguments), arguments)
          : nameUpgrader.make(constructor, arguments);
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

  private static @Nullable Object emptyOf(Class<?> type) {
    return type == ValueList.class ? ValueList.of() : Array.get(Array.newInstance(type, 1), 0);
  }
}
