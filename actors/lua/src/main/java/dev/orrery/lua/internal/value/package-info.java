/**
 * Lua values outside any Lua state: null, {@code Boolean}, {@code Double}, a {@code String} with
 * one char for each byte, {@code LuaTable} and {@code CompiledFunction}. What the world holds is
 * such a value's one {@code Literal}. Nothing here touches a Lua state, and nothing recurses over
 * data.
 *
 * <p>{@code JavaToLua} and {@code LuaToJava} map Java's values like this:
 *
 * <ul>
 *   <li>Numbers are numbers, if they fit. Only a {@code float} is rounded.
 *   <li>Text, {@code byte[]}, enums, UUIDs and ids are strings.
 *   <li>Decimals, instants and durations are strings of digits. Times count seconds.
 *   <li>Lists and arrays are tables with the keys 1, 2 and so on. They have no gaps, so no nulls.
 *   <li>Maps are tables, with strings, numbers or booleans as keys, which come in canonical order.
 *   <li>Records are tables by component name. A record that implements a sealed interface has its
 *       simple name under {@code type}.
 *   <li>A region is {@code {box = {minX = 0, ...}, type = "byte", cells = {...}}}.
 * </ul>
 */
@NullMarked
package dev.orrery.lua.internal.value;

import org.jspecify.annotations.NullMarked;
