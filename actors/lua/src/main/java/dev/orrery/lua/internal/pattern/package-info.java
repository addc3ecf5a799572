/**
 * Lua 5.1's patterns, matched in Java with a count of the steps.
 *
 * <p>Lua's count hook does not run in C, so nothing could stop the native matcher. A pattern goes
 * to it only where {@code WorstCase} finds at most 250,000 steps, and otherwise to {@code
 * PatternMatcher}. {@code patterns.lua} makes that choice. Nothing here touches a Lua state.
 */
@NullMarked
package dev.orrery.lua.internal.pattern;

import org.jspecify.annotations.NullMarked;
