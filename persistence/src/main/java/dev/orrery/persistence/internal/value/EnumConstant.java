package dev.orrery.persistence.internal.value;

/** A constant of an enum, by name. */
public record EnumConstant(String type, String name) {}
