package dev.orrery.internal.page;

/**
 * Which way a copy that shares all its pages is made. Saves are too rare for a snapshot's code to
 * be compiled, or to stay in the caches, so it uses this and plain loops: each lambda would cost
 * more than the work.
 */
public enum Sharing {
  FREEZE,
  THAW
}
