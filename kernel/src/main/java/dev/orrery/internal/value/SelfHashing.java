package dev.orrery.internal.value;

import dev.orrery.internal.base.Hasher;

/** A built-in class of stored value that works out its own hash and size. */
public interface SelfHashing {
  void addTo(Hasher hasher);

  /** Its size in cells of 8 bytes. Past the limit it may be any higher number. */
  default long weight(long limit) {
    return 1;
  }
}
