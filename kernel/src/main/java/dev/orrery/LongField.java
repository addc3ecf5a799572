package dev.orrery;

/** A field that holds a long. See {@link Field#ofLong}. */
public interface LongField extends Field {}
