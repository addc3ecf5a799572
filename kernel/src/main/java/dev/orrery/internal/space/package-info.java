/**
 * Continuous spaces, grids and networks. Each has a {@code Def}, which the user declares, a {@code
 * State} in each dimension, and a {@code Search}.
 *
 * <p>Positions and edges are fields, and sizes are variables, so saves, forks, teleports and the
 * undo log need know nothing of spaces. All else here is an index, which the population notifies of
 * each row that is added, removed or moved. A search sorts what it finds into the order of rows.
 * That costs a little, but no result then depends on an index: it can be built at any time, with
 * cells of any size, and is dropped once its upkeep has cost more than building it again would.
 *
 * <ul>
 *   <li>{@code CellIndex} and {@code CellBins.Chained} chain rows by cell, for searches of grids
 *       and within a radius. The latter lays its points out by cell. Where cells far outnumber
 *       rows, they share chains by a hash.
 *   <li>{@code AxisBitsets} has a set of rows for each line across an axis. It serves a radius
 *       among up to 4,096 entities in a plane, with no sorting.
 *   <li>{@code CellBins.Sorted} has points sorted by cell, for a radius in a parallel loop, where
 *       nothing moves.
 *   <li>{@code PointTree} is a k-d tree for the nearest, which no size of cell suits. Its boxes
 *       grow as points move, until it pays to build it again. Each node knows its least row, which
 *       settles ties.
 *   <li>{@code OccupiedCells} has a byte for each cell of a grid with room for one, and counts
 *       eight cells at a time.
 *   <li>{@code Occupancy} has a bit for each taken cell, under a tree of counts, to find the n-th
 *       empty cell.
 *   <li>{@code ContactCache} has the addresses that each entity's edges lead to.
 * </ul>
 */
@NullMarked
package dev.orrery.internal.space;

import org.jspecify.annotations.NullMarked;
