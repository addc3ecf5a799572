package dev.orrery.internal.value;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes records of one class apart. */
public final class RecordParts {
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

  public static RecordParts of(Class<?> type) {
    return BY_CLASS.get(type);
  }

  public int count() {
    return accessors.length;
  }

  public String nameOf(int index) {
    return accessors[index].getName();
  }

  /** The components that are declared with exactly that type. */
  public List<@Nullable Object> partsDeclaredAs(Class<?> type, Object record) {
    List<@Nullable Object> parts = new ArrayList<>(0);
    for (int index = 0; index < accessors.length; index++) {
      if (accessors[index].getReturnType() == type) {
        parts.add(part(record, index));
      }
    }
    return parts;
  }

  public @Nullable Object part(Object record, int index) {
    try {
      return accessors[index].invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot read " + name + "." + accessors[index].getName(), e);
    }
  }
}
