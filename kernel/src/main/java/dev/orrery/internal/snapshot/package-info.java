/**
 * Reads a world at a boundary, borrowed or frozen, and compares two snapshots. It changes nothing.
 */
@NullMarked
package dev.orrery.internal.snapshot;

import org.jspecify.annotations.NullMarked;
