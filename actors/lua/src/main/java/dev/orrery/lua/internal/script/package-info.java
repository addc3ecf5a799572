/**
 * Dimensions and commands that are written in Lua, and the functions by which they reach the world.
 *
 * <p>{@code ScriptHooks} routes the kernel's hooks to a dimension's {@code ScriptAttachment}, which
 * owns a {@code ScriptInterpreter}. Commands run apart from any dimension, in the {@code
 * LuaCommandRunner}.
 *
 * <p>A mod is a script that can be replaced. The world holds each mod's files as a {@code
 * ModState}, which only the {@code ModCommands} change. A {@code ModSet} routes hooks to a {@code
 * ModAttachment} for each mod, which holds the running version's {@code ScriptAttachment}.
 */
@NullMarked
package dev.orrery.lua.internal.script;

import org.jspecify.annotations.NullMarked;
