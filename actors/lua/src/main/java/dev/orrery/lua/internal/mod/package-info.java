/**
 * Mods as they lie on disk: finding their folders, reading {@code mod.conf} and the Lua files, and
 * ordering them by their dependencies. Nothing here runs Lua or touches a world.
 */
@NullMarked
package dev.orrery.lua.internal.mod;

import org.jspecify.annotations.NullMarked;
