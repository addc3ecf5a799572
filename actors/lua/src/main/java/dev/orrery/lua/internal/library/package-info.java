/**
 * The Java functions that all Lua code may call, and the settings. Nothing here touches a world.
 */
@NullMarked
package dev.orrery.lua.internal.library;

import org.jspecify.annotations.NullMarked;
