/** The timers that wait in one dimension. It knows their owners only as numbers. */
@NullMarked
package dev.orrery.internal.timer;

import org.jspecify.annotations.NullMarked;
