/**
 * Runs a model's migrations on a world that has been loaded from a save of an earlier version. It
 * knows nothing of the save's format.
 */
@NullMarked
package dev.orrery.internal.migration;

import org.jspecify.annotations.NullMarked;
