package dev.orrery.lua;

/** An event that a script or a Lua command sends to the host's listeners with {@code emit}. */
public record LuaEvent(String name, LuaValue data) {}
