package dev.orrery;

/** A layer of bytes, shorts or ints. */
public interface IntLayer extends Layer {
  /** The same layer with another blank value, such as one that means "not generated yet". */
  IntLayer withBlank(int blank);
}
