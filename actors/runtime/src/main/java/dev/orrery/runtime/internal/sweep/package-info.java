/** Runs one model many times, on threads that only drive simulations and wait for them. */
@NullMarked
package dev.orrery.runtime.internal.sweep;

import org.jspecify.annotations.NullMarked;
