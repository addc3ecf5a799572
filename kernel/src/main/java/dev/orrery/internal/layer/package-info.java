/** Grids of numbers in copy-on-write pages. It checks neither bounds nor who is calling. */
@NullMarked
package dev.orrery.internal.layer;

import org.jspecify.annotations.NullMarked;
