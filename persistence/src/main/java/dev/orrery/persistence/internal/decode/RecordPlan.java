package dev.orrery.persistence.internal.decode;

import dev.orrery.Upgrade;
import dev.orrery.ValueList;
import dev.orrery.persistence.internal.value.Struct;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How the parts of one saved shape become a record of one class. */
final class RecordPlan {
  /** For each saved part. One that was dropped has none. */
  final @Nullable Slot[] slots;

  private final Class<?> type;
  private final Constructor<?> constructor;
  private final int[] positions;
  private final @Nullable Object[] defaults;

  RecordPlan(Struct.Shape shape, Class<?> type, Translation translation) {
    this.type = type;
    List<RecordComponent> components = List.of(type.getRecordComponents());
    List<String> names = components.stream().map(RecordComponent::getName).toList();
    slots = new Slot[shape.parts().size()];
    positions = new int[slots.length];
    for (int i = 0; i < slots.length; i++) {
      String saved = shape.parts().get(i);
      Translation.Fate fate =
          translation.fateOf(
              Upgrade.Part.COMPONENT,
              saved,
              new Translation.Owner(Upgrade.Part.CLASS, shape.name()));
      if (fate.name() != null) {
        String name = type.getSimpleName() + "." + fate.name();
        positions[i] = names.indexOf(fate.name());
        if (positions[i] < 0) {
          throw translation.unknown(Upgrade.Part.COMPONENT, name, "");
        }
        slots[i] =
            new Slot(
                components.get(positions[i]).getGenericType(),
                Upgrade.Part.COMPONENT,
                name,
                fate.widened());
      }
    }
    Map<String, Object> fills = translation.fillsOf(shape.name());
    defaults =
        components.stream()
            .map(component -> fills.getOrDefault(component.getName(), emptyOf(component.getType())))
            .toArray();
    try {
      constructor =
          type.getDeclaredConstructor(
              components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
      constructor.setAccessible(true);
    } catch (NoSuchMethodException e) {
      throw new LinkageError("a record has no canonical constructor", e);
    }
  }

  /** Makes the record, of one value for each saved part. */
  Object make(List<@Nullable Object> values) {
    @Nullable Object[] arguments = defaults.clone();
    for (int i = 0; i < slots.length; i++) {
      if (slots[i] != null) {
        arguments[positions[i]] = values.get(i);
      }
    }
    try {
      return constructor.newInstance(arguments);
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
      throw new Mismatch(
          "record %s cannot be made of what was saved, and of any fill for a new component: %s"
              .formatted(type.getSimpleName(), cause),
          cause);
    }
  }

  private static @Nullable Object emptyOf(Class<?> type) {
    return type == ValueList.class ? ValueList.of() : Array.get(Array.newInstance(type, 1), 0);
  }
}
