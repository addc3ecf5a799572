package dev.orrery.lua;

/** What a script tells the host's listeners with {@code emit}. */
public record LuaEvent(String name, LuaValue data) {}
