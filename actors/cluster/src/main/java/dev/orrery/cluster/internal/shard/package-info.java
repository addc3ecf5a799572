/** The dimensions that one node holds, and what it does for the clock. */
@NullMarked
package dev.orrery.cluster.internal.shard;

import org.jspecify.annotations.NullMarked;
