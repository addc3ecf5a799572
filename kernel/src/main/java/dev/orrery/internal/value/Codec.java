package dev.orrery.internal.value;

import dev.orrery.ValueType;
import dev.orrery.internal.base.Names;
import java.lang.invoke.MethodType;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns a user's object into the immutable form that the world stores, and back.
 *
 * @param stored the class of the stored form
 */
public record Codec<T>(
    Class<T> type, Class<?> stored, Function<T, Object> encode, Function<Object, Object> decode)
    implements ValueType<T> {

  /** The codec of a type that is stored unchanged. Two of these for one class are equal. */
  public static <T> Codec<T> plain(Class<T> type) {
    ValueCheck.require(type);
    return new Codec<>(boxed(type), boxed(type), value -> value, stored -> stored);
  }

  /** The codec of a type that is stored as a value of another type, or as bytes. */
  public static <T, S> Codec<T> coded(
      Class<T> type, Class<S> stored, Function<T, S> encode, Function<S, T> decode) {
    Class<S> form = boxed(stored);
    Function<T, S> checked =
        value ->
            Objects.requireNonNull(
                form.cast(encode.apply(value)), () -> "the codec of " + type + " returned null");
    if (stored == byte[].class) {
      return new Codec<>(
          boxed(type),
          Bytes.class,
          value -> new Bytes((byte[]) checked.apply(value)),
          bytes -> decode.apply(form.cast(((Bytes) bytes).toArray())));
    }
    ValueCheck.require(stored);
    return new Codec<>(boxed(type), form, checked::apply, value -> decode.apply(form.cast(value)));
  }

  /** The stored form of a value for the named field or storage. */
  public Object store(@Nullable Object value, String field) {
    if (!type.isInstance(value)) {
      throw new IllegalArgumentException(
          "%s takes a %s, not %s"
              .formatted(
                  Names.quote(field),
                  type.getName(),
                  value == null ? "null" : "a " + value.getClass().getName()));
    }
    return encode.apply(type.cast(value));
  }

  public Object load(Object form) {
    return decode.apply(form);
  }

  @SuppressWarnings("unchecked") // int.class is a Class<Integer> already.
  public static <T> Class<T> boxed(Class<T> type) {
    return (Class<T>) MethodType.methodType(type).wrap().returnType();
  }
}
