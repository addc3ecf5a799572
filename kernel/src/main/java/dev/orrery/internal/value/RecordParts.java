package dev.orrery.internal.value;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@link ValueSchema} of a record that Orrery can read. */
public record RecordParts(ValueSchema schema) {
  public static RecordParts of(Class<?> type) {
    return new RecordParts(ValueSchema.of(type));
  }

  public int count() {
    return schema.componentCount();
  }

  public String nameOf(int index) {
    return schema.componentNames().get(index);
  }

  public Constructor<?> constructor() {
    return schema.constructor();
  }

  public Method accessor(int index) {
    return schema.accessor(index);
  }

  public List<@Nullable Object> partsDeclaredAs(Class<?> type, Object record) {
    return schema.partsDeclaredAs(type, record);
  }
}
