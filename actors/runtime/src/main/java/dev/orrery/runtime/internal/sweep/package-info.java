/**
 * Runs one model many times. Each run under way has a thread, which only drives its simulation and
 * waits for it.
 */
@NullMarked
package dev.orrery.runtime.internal.sweep;

import org.jspecify.annotations.NullMarked;
