package dev.orrery;

/** A field that holds an int. See {@link Field#ofInt}. */
public interface IntField extends Field {}
