package dev.orrery.internal.shard;

/** How much of a dimension a frozen copy holds. */
public enum CopyScope {
  /** All but the layers and the scripts' variables. */
  TABLES,
  /** All that a view can read. */
  READABLE,
  /** All that a world needs to go on from it. */
  WHOLE
}
