package dev.orrery.lua;

/**
 * The event that a mod no longer runs in any dimension.
 *
 * @param reason for a failure, its dimension, tick, file, line and message
 */
public record ModSwitchedOff(String mod, String reason) {}
