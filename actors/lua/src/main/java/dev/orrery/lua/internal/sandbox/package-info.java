/**
 * One native Lua state: its sandbox, its limits, and the copying of values in and out. Only this
 * package touches the binding. Start at {@code Sandbox}.
 *
 * <ul>
 *   <li>A Lua error that crossed a Java frame would crash the JVM, so Java uses only raw operations
 *       and protected calls.
 *   <li>Data leaves a state as a graph of Java objects, with no recursion on either side.
 *   <li>A count hook asks Java every 5,000 instructions whether to stop. Only Java knows that a
 *       limit was reached, and whatever catches errors asks again, so a script cannot swallow the
 *       stop.
 *   <li>Hooks do not run in C. So functions that can take long or much memory are charged first,
 *       and a finalizer that renews itself checks the state's memory after each collection.
 *   <li>The binding has no allocator that could refuse memory. So whatever can build many times its
 *       input asks first. For a wide {@code ..}, {@code ConcatChecks} puts that check into the
 *       compiled code of Lua 5.1.
 *   <li>A journal records where a limit stopped a script, as {@code CallGuard}'s count of
 *       safepoints. So a change to the instructions that Orrery's own Lua files run under a guard
 *       moves the stops in existing journals.
 * </ul>
 */
@NullMarked
package dev.orrery.lua.internal.sandbox;

import org.jspecify.annotations.NullMarked;
