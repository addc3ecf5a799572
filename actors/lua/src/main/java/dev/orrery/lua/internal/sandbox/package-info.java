/**
 * One native Lua state: its sandbox, its limits, and the copying of values in and out. Only this
 * package touches the binding.
 */
@NullMarked
package dev.orrery.lua.internal.sandbox;

import org.jspecify.annotations.NullMarked;
