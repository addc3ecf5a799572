/**
 * Lua values outside any Lua state: null, {@code Boolean}, {@code Double}, a {@code String} with
 * one char for each byte, {@code LuaTable} and {@code CompiledFunction}. Nothing here touches a
 * state.
 */
@NullMarked
package dev.orrery.lua.internal.value;

import org.jspecify.annotations.NullMarked;
