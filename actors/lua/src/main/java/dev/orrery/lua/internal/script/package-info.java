/**
 * Dimensions and commands that are written in Lua, and the functions by which they reach the world.
 *
 * <p>{@code ScriptHooks} routes the kernel's hooks to a dimension's {@code ScriptAttachment}, which
 * owns a {@code ScriptInterpreter}. Commands run apart from any dimension, in the {@code
 * LuaCommandRunner}.
 */
@NullMarked
package dev.orrery.lua.internal.script;

import org.jspecify.annotations.NullMarked;
