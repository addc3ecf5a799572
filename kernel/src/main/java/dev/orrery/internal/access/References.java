package dev.orrery.internal.access;

import dev.orrery.Entity;
import org.jspecify.annotations.Nullable;

/** What references mean under a lease whose population does not hold their links. */
public interface References {
  @Nullable Entity resolve(long ref);

  long refTo(Entity target);
}
