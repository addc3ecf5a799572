package dev.orrery;

/** A field that holds a float. See {@link Field#ofFloat}. */
public interface FloatField extends Field {}
