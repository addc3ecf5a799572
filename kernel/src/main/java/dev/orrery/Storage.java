package dev.orrery;

import dev.orrery.internal.base.Names;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.value.Codec;

/**
 * Names a store of {@linkplain ValueType values} by key. Unlike a map field it is kept in pages, so
 * a snapshot or a command never copies it whole.
 *
 * <p>Give each dimension its own with {@link DimensionBuilder#storages}, or the world one with
 * {@link Model.Builder#sharedStorage}. Read it with {@link SharedState#storage}.
 */
public interface Storage<V> {
  /** Declares a storage of a class that is a {@linkplain ValueType value} with no codec. */
  static <V> Storage<V> of(String name, Class<V> values) {
    return of(name, ValueType.of(values));
  }

  /** Declares a storage of a type with a codec. */
  static <V> Storage<V> of(String name, ValueType<V> values) {
    return new StorageDef<>(Names.check("storage", name), (Codec<?>) values);
  }

  /** The name under which the storage is hashed and shown. */
  String name();
}
