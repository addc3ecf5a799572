package dev.orrery.lua;

/** The event that a mod runs a new version in all dimensions, and is switched on. */
public record ModReloaded(String mod) {}
