package dev.orrery.internal.format;

/** A constant of an enum, by name. */
public record EnumConstant(String type, String name) {}
