package dev.orrery;

/** A field that holds a double. See {@link Field#ofDouble}. */
public interface DoubleField extends Field {}
