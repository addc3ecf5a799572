package dev.orrery.lua.internal.value;

/**
 * A Lua function that uses no local from outside itself, as a state of this JVM compiled it. It is
 * never stored, and never shown to a script.
 *
 * @param bytecode one char for each byte
 */
public record CompiledFunction(String bytecode) {}
