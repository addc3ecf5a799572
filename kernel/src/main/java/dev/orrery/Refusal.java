package dev.orrery;

/**
 * Why a teleporting entity came back. It is a value, so a field can hold it.
 *
 * @param destination where it was going
 * @param cause what turned it back
 * @param reason the destination's own words for {@link Cause#REFUSED}, and otherwise Orrery's
 */
public record Refusal(String destination, Cause cause, String reason) {
  /** Why a teleport can be refused. A later version may add more. */
  public enum Cause {
    /** The destination's {@link DimensionBuilder#admit} hook refused the entity. */
    REFUSED,
    /** There is no dimension with the destination's name. */
    MISSING,
    /** The destination is in quarantine. */
    QUARANTINED
  }
}
