/** The errors that all drivers of a world share. It touches no state. */
@NullMarked
package dev.orrery.internal.failure;

import org.jspecify.annotations.NullMarked;
