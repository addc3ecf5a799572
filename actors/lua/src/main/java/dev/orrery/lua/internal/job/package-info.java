/** The engine, and the workers' side of a Lua job. */
@NullMarked
package dev.orrery.lua.internal.job;

import org.jspecify.annotations.NullMarked;
