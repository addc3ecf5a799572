/** Lua jobs on sandboxed workers, and dimensions that are scripted in Lua. */
@NullMarked
package dev.orrery.lua;

import org.jspecify.annotations.NullMarked;
