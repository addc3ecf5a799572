/** The clock's node: it runs the boundary, places the dimensions, and recovers from a loss. */
@NullMarked
package dev.orrery.cluster.internal.leader;

import org.jspecify.annotations.NullMarked;
