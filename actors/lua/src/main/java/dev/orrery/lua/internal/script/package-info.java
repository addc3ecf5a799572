/**
 * Dimensions and commands that are written in Lua, and the functions by which they reach the world.
 */
@NullMarked
package dev.orrery.lua.internal.script;

import org.jspecify.annotations.NullMarked;
