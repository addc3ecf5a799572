package dev.orrery.lua.internal.job;

/**
 * A script in one dimension, whose jobs use its code.
 *
 * @param mod the mod's name, or an empty string for a plain script
 * @param generation tells the versions of a mod apart
 */
public record JobOwner(int ordinal, String mod, long generation) {
  /** The plain script of a dimension. */
  static JobOwner of(int ordinal) {
    return new JobOwner(ordinal, "", 0);
  }
}
