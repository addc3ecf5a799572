package dev.orrery;

import dev.orrery.internal.value.Codec;
import java.util.function.Function;

/**
 * A type that the world can hold: immutable all the way down, and the same on every JVM.
 *
 * <p>These are values with no codec: strings, boxed primitives, {@link java.util.UUID}, {@link
 * java.math.BigDecimal}, {@link java.time.Instant}, {@link java.time.Duration}, enums, {@link
 * EntityId}, {@link TimerId}, {@link JobId}, {@link EntityTree}, {@link Region}, and records and
 * sealed interfaces made of those, of primitives, of {@link ValueList} and of {@link ValueMap}. Any
 * other type needs a codec, which turns it into a value as it is written and back as it is read. So
 * changing an object that was read never changes the world.
 */
public interface ValueType<T> {
  /**
   * The type for a class that is a value with no codec.
   *
   * @throws IllegalArgumentException with the path to the part that is not a value
   */
  static <T> ValueType<T> of(Class<T> type) {
    return Codec.plain(type);
  }

  /**
   * A type with a codec. Both functions must depend on their argument alone.
   *
   * @param stored a value type, or {@code byte[].class}
   */
  static <T, S> ValueType<T> coded(
      Class<T> type, Class<S> stored, Function<T, S> encode, Function<S, T> decode) {
    return Codec.coded(type, stored, encode, decode);
  }
}
