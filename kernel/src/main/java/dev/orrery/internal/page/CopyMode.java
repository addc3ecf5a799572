package dev.orrery.internal.page;

/** Which way a copy that shares all its pages is made. */
public enum CopyMode {
  FREEZE,
  THAW
}
