/**
 * The data that the Lua states of one engine share. Any thread may touch it. It is local to one
 * JVM, and no part of a world, a save or a hash.
 */
@NullMarked
package dev.orrery.lua.internal.ipc;

import org.jspecify.annotations.NullMarked;
