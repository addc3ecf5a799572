/**
 * A live world, put together from its parts, and the driver that runs it on the caller's thread. A
 * shard that is not with the boundary keeps a {@code WorldReplica} of what its dimensions read.
 */
@NullMarked
package dev.orrery.internal.world;

import org.jspecify.annotations.NullMarked;
