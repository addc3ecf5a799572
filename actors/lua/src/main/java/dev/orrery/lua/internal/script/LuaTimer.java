package dev.orrery.lua.internal.script;

import dev.orrery.lua.LuaValue;

/** A script's timer. Saves hold the names of this record and its components. */
record LuaTimer(String name, LuaValue data) {}
