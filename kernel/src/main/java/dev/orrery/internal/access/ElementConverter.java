package dev.orrery.internal.access;

import dev.orrery.Entity;
import dev.orrery.internal.value.Codec;
import org.jspecify.annotations.Nullable;

/** Converts the elements of a list or map: values with a codec, and references with none. */
record ElementConverter<T extends @Nullable Object>(
    Lease lease, @Nullable Codec<?> codec, String field) {
  Object store(T element) {
    return codec == null ? lease.refTo((Entity) element) : codec.store(element, field);
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // Only references are null, and their T allows it.
  T load(Object stored) {
    return (T) (codec == null ? lease.resolve((Long) stored) : codec.load(stored));
  }
}
