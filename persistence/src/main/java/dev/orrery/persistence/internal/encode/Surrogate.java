package dev.orrery.persistence.internal.encode;

import java.util.function.Function;

/** Has the objects of a class travel as values of another. */
public record Surrogate<T, S>(
    Class<T> type, Class<S> form, Function<T, S> pack, Function<S, T> unpack) {
  Object packAny(Object value) {
    return pack.apply(type.cast(value));
  }

  public T unpackAny(Object value) {
    return unpack.apply(form.cast(value));
  }
}
