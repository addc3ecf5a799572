package dev.orrery.internal.value;

import dev.orrery.internal.base.Hasher;

/** A stored value of Orrery's own that is not hashed part by part. */
public interface SelfHashing {
  void addTo(Hasher hasher);

  /** See {@link Weight#of}. */
  default long weight(long limit) {
    return 1;
  }
}
