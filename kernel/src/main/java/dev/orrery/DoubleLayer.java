package dev.orrery;

/** A layer of floats or doubles. */
public interface DoubleLayer extends Layer {
  /** A copy of this declaration with another blank value, which may be NaN. */
  DoubleLayer withBlank(double blank);
}
