/** Callbacks and timers for metrics. Nothing here may touch the world. */
@NullMarked
package dev.orrery.internal.probe;

import org.jspecify.annotations.NullMarked;
