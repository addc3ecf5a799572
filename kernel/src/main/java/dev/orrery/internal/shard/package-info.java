/**
 * The dimensions that one JVM holds, and the protocol by which the clock reaches them.
 *
 * <p>The protocol has two parts. A {@code ShardTask} has the dimensions perform one phase of a
 * tick, and is answered with a {@code ShardReport}. At a boundary, a {@code ShardRequest} reads or
 * changes them. A world in one JVM has one shard and calls it directly. A cluster has a shard on
 * each node, and sends them the same records.
 */
@NullMarked
package dev.orrery.internal.shard;

import org.jspecify.annotations.NullMarked;
