package dev.orrery.internal.field;

import dev.orrery.Storage;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.value.Codec;
import dev.orrery.internal.value.SelfHashing;

/** A storage as the kernel sees it. Two that are declared alike are equal. */
public record StorageDef<V>(String name, Codec<?> codec) implements Storage<V>, SelfHashing {
  public Object store(V value) {
    return codec.store(value, name);
  }

  @SuppressWarnings("unchecked") // The codec makes a V.
  public V load(Object stored) {
    return (V) codec.load(stored);
  }

  @Override
  public void addTo(Hasher hasher) {
    hasher.add(name);
  }
}
