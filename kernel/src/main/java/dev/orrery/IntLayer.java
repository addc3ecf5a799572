package dev.orrery;

/** A layer of bytes, shorts or ints. */
public interface IntLayer extends Layer {
  /** A copy of this declaration with another blank value, such as one for "not generated yet". */
  IntLayer withBlank(int blank);
}
