package dev.orrery.internal.codec;

import dev.orrery.Upgrade;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;

/**
 * A place that a saved value is to fill.
 *
 * @param part what the place is, and {@code name} what it is called, for an error to say
 * @param widened whether it takes numbers of a narrower type
 */
record Slot(Type type, Upgrade.Part part, String name, boolean widened) {
  /** A slot that is no field or component. Errors call it by its purpose. */
  static Slot of(Type type, String purpose) {
    return new Slot(type, Upgrade.Part.CLASS, purpose, false);
  }

  Slot holding(Type other) {
    return new Slot(other, part, name, widened);
  }

  /** The slot of a list's elements, or of a map's keys (0) or values (1). */
  Slot argument(int index) {
    return holding(((ParameterizedType) type).getActualTypeArguments()[index]);
  }

  Class<?> raw() {
    return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
  }
}
