package dev.orrery;

/**
 * Why a traveller came back. It is a value, so a field can hold it.
 *
 * @param destination where it was going
 * @param cause what turned it back
 * @param reason the destination's own words for {@link Cause#REFUSED}, and otherwise Orrery's
 */
public record Refusal(String destination, Cause cause, String reason) {
  /** What can turn a traveller back. A later version may add more. */
  public enum Cause {
    /** The destination's admission hook refused it. */
    REFUSED,
    /** There is no dimension of that name. */
    MISSING,
    /** The destination is in quarantine. */
    QUARANTINED
  }
}
