package dev.orrery.persistence.internal.value;

/** A constant of an enum, by name. */
public record Constant(String type, String name) {}
