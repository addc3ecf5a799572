package dev.orrery.internal.entity;

/** Why a row is a gap. */
public enum GapReason {
  REMOVED,
  TELEPORTED,
  /** The entity is in another table, and the row's id cell holds its new address. */
  MOVED
}
