package dev.orrery.internal.value;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes records of one class apart. All of Orrery reaches a user's records through this, so their
 * package need only be open to the kernel.
 */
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
  private final Constructor<?> constructor;

  private RecordParts(Class<?> type) {
    name = SavedNames.simpleName(type);
    accessors =
        Arrays.stream(type.getRecordComponents())
            .map(RecordComponent::getAccessor)
            .toArray(Method[]::new);
    try {
      constructor =
          type.getDeclaredConstructor(
              Arrays.stream(accessors).map(Method::getReturnType).toArray(Class<?>[]::new));
    } catch (NoSuchMethodException e) {
      throw new LinkageError(type + " has no canonical constructor", e);
    }
    if (!constructor.trySetAccessible()
        || !Arrays.stream(accessors).allMatch(accessor -> accessor.trySetAccessible())) {
      throw new IllegalArgumentException(
          "Orrery cannot read record %s; add \"opens %s;\" to %s"
              .formatted(type.getName(), type.getPackageName(), type.getModule()));
    }
  }

  public static RecordParts of(Class<?> type) {
    return BY_CLASS.get(type);
  }

  public int count() {
    return accessors.length;
  }

  /** The canonical constructor, which any module may call. */
  public Constructor<?> constructor() {
    return constructor;
  }

  /** A component's accessor, which any module may call. */
  public Method accessor(int index) {
    return accessors[index];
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
