package dev.orrery.inspector.internal.metrics;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Keeps a group of meters for each key of a changing set. Only one thread at a time may call it.
 */
final class MeterGroups<K> {
  private final Meters parent;
  private final BiConsumer<K, Meters> register;
  private final Map<K, Meters> present = new HashMap<>();

  MeterGroups(Meters parent, BiConsumer<K, Meters> register) {
    this.parent = parent;
    this.register = register;
  }

  /** Registers the meters of new keys, and removes those of keys that are not wanted. */
  void keepOnly(Collection<K> wanted) {
    Set<K> gone = new HashSet<>(present.keySet());
    wanted.forEach(gone::remove);
    gone.forEach(key -> Objects.requireNonNull(present.remove(key)).remove());
    for (K key : wanted) {
      if (!present.containsKey(key)) {
        Meters meters = parent.newGroup();
        present.put(key, meters);
        register.accept(key, meters);
      }
    }
  }
}
