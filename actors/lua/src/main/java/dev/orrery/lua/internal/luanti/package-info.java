/**
 * The Java side of Luanti's helpers: noise, random numbers, compression and encodings.
 *
 * <p>Worlds hold what these give, so it must be the same on every machine and in every release.
 * Nothing here keeps state: Lua's objects are plain tables, which pass their fields in.
 */
@NullMarked
package dev.orrery.lua.internal.luanti;

import org.jspecify.annotations.NullMarked;
