/**
 * Records figures as a world ticks. The rows are taken at a boundary, and written on another
 * thread.
 */
@NullMarked
package dev.orrery.runtime.internal.recording;

import org.jspecify.annotations.NullMarked;
