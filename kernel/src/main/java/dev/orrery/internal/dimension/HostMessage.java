package dev.orrery.internal.dimension;

import dev.orrery.EntityId;
import dev.orrery.internal.value.SavedAs;
import org.jspecify.annotations.Nullable;

/**
 * A message from the host.
 *
 * @param number its place among all mail of its tick
 * @param entity who it is for, or null for the dimension itself
 * @param rollback null in a journal of format 1, where a failed hook was the dimension's failure
 */
@SavedAs("Mail")
public record HostMessage(
    int number, @Nullable EntityId entity, Record message, @Nullable Rollback rollback) {
  /** When what its hook changes is undone. */
  public enum Rollback {
    ON_FAILURE,
    /** In a replay, for a message whose failure was acknowledged. */
    ALWAYS
  }
}
