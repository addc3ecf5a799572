package dev.orrery;

/** A field that holds a boolean. See {@link Field#ofBoolean}. */
public interface BooleanField extends Field {}
