package dev.orrery.internal.value;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Takes records of one class apart. */
final class RecordParts {
  private static final ClassValue<RecordParts> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected RecordParts computeValue(Class<?> type) {
          return new RecordParts(type);
        }
      };

  final String name;
  private final Method[] accessors;

  private RecordParts(Class<?> type) {
    name = type.getSimpleName();
    accessors =
        Arrays.stream(type.getRecordComponents())
            .map(RecordComponent::getAccessor)
            .toArray(Method[]::new);
    for (Method accessor : accessors) {
      if (!accessor.trySetAccessible()) {
        throw new IllegalArgumentException(
            "Orrery cannot read record " + type.getName() + "; open its package to Orrery");
      }
    }
  }

  static RecordParts of(Class<?> type) {
    return BY_CLASS.get(type);
  }

  int count() {
    return accessors.length;
  }

  @Nullable Object part(Object record, int index) {
    try {
      return accessors[index].invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot read " + name + "." + accessors[index].getName(), e);
    }
  }
}
