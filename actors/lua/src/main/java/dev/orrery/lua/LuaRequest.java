package dev.orrery.lua;

import dev.orrery.Request;

/**
 * A request to a scripted dimension, or to an entity in one. The script's {@code on_request} or
 * {@code on_entity_request} function of that name answers it.
 */
public record LuaRequest(String name, LuaValue data) implements Request<LuaValue> {}
