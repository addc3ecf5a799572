/**
 * Grids of numbers in copy-on-write pages. It checks neither bounds nor who is calling.
 *
 * <p>A layer's pages are found by their coordinates, in groups of 256. Each page and group bears
 * the mark of the one layer that may write to it. A snapshot only gives the live layer a new mark,
 * so its cost does not grow with the terrain.
 */
@NullMarked
package dev.orrery.internal.layer;

import org.jspecify.annotations.NullMarked;
