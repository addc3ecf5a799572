/**
 * The shard that one node holds, and what it does for the leader.
 *
 * <p>A node keeps its own active set and its own jobs, so neither a task nor a report mentions a
 * dimension that has nothing to hear or to say. Messages, events and writes to shared state go to
 * the leader in the reports, since the boundary puts them in order. Travellers go straight to their
 * destination's node, once for each pair of nodes in a tick, and the reports tell the leader how
 * many parcels each node must wait for. Only what a command teleports goes by way of the leader.
 */
@NullMarked
package dev.orrery.cluster.internal.shard;

import org.jspecify.annotations.NullMarked;
