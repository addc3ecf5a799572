package dev.orrery.lua;

/**
 * A message for a scripted dimension, or for an entity in one. It goes to the script's {@code
 * on_message} or {@code on_entity_message} function of that name.
 */
public record LuaMessage(String name, LuaValue data) {}
