package dev.orrery.internal.dimension;

/** A message, and the ordinal of the dimension that it is for. */
public record Letter(int to, Record message) {}
