/**
 * The engine, and the workers' side of a Lua job. {@code EngineDef} holds what is registered,
 * {@code LuaService} is an engine in one world, and each worker has a {@code LuaJobRunner}, which
 * runs jobs in a {@code ReusableSandbox}.
 */
@NullMarked
package dev.orrery.lua.internal.job;

import org.jspecify.annotations.NullMarked;
