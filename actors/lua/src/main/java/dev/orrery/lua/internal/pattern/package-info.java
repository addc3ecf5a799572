/**
 * Lua 5.1's patterns, matched on a budget, and the analysis that says when the native matcher is
 * safe without one. Nothing here touches a Lua state: {@code patterns.lua} is the other half.
 */
@NullMarked
package dev.orrery.lua.internal.pattern;

import org.jspecify.annotations.NullMarked;
