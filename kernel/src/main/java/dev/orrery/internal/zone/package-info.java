/**
 * Runs one tick hook of a large dimension as many small ones, side by side.
 *
 * <p>The dimension's entities stay in one population, called the <i>whole</i>. So snapshots, saves
 * and commands know nothing of zones. One hook's run for all zones is a <i>stage</i>:
 *
 * <ol>
 *   <li>The {@link dev.orrery.internal.zone.Assignment} fixes each entity's <i>owner</i>, the zone
 *       that gives it its turn.
 *   <li>The zones have four colours, like a chessboard on which corners differ too. Those of one
 *       colour lie more than twice the reach apart, so no two can touch the same thing.
 *   <li>Each zone of a colour runs the hook on a {@link dev.orrery.internal.zone.ZoneWindow}: a
 *       copy of its own entities and of the <i>guests</i> in reach. A window fits the nearest
 *       caches. Meanwhile the whole is only read.
 *   <li>If no zone has failed, the changed columns are written back on all threads. Then one thread
 *       repeats each zone's spawns, removals and the like in the whole. The next colour follows.
 * </ol>
 *
 * <p>{@link dev.orrery.internal.zone.AwakeZones} picks the zones that run. The entities of the
 * others stay in the whole, so all that is not a tick hook treats them like any others, and a
 * {@link dev.orrery.internal.zone.ZoneIndex} spares a stage from looking at them. The {@link
 * dev.orrery.internal.zone.ZoneGenerator} runs a stage of its own for new zones.
 *
 * <p>A dimension that spans nodes has a whole on each, with the same entities in the same rows. A
 * reference, a search's order and an id are therefore what they are on one node. Only the cells are
 * divided, by a {@link dev.orrery.internal.zone.Partition}: a node's are up to date in its band and
 * halo. A {@link dev.orrery.internal.zone.DistributedColour} keeps both true.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>No row of the whole moves until the stage ends, and no row is in two windows of a colour.
 *   <li>A window has its rows in the order of the whole, so searches give theirs in that order.
 *   <li>No result depends on threads, or on when a kind is assigned or loaded.
 * </ul>
 */
@NullMarked
package dev.orrery.internal.zone;

import org.jspecify.annotations.NullMarked;
