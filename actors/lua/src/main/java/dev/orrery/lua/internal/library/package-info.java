/** What all Lua code is offered, and the settings. None of it touches the world. */
@NullMarked
package dev.orrery.lua.internal.library;

import org.jspecify.annotations.NullMarked;
