/**
 * Callbacks and timers through which metrics learn what the kernel has done. Nothing here may touch
 * the world.
 */
@NullMarked
package dev.orrery.internal.probe;

import org.jspecify.annotations.NullMarked;
