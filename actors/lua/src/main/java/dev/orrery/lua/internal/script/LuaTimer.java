package dev.orrery.lua.internal.script;

import dev.orrery.lua.LuaValue;

/** A script's timer. Saves know it by this class's simple name, and by those of its parts. */
record LuaTimer(String name, LuaValue data) {}
