/**
 * The jobs that a dimension's state holds, and the seam through which another module runs jobs and
 * scripts of its own. Nothing here knows of a live world.
 */
@NullMarked
package dev.orrery.internal.job;

import org.jspecify.annotations.NullMarked;
