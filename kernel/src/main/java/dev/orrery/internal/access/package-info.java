/**
 * The objects that a model's code holds: handles, loops, slices, lists, maps, layers and random
 * streams. Each checks its {@link dev.orrery.internal.access.Lease} before it touches the world.
 *
 * <p><b>Handles.</b> Rows do not move while a hook runs. A removal leaves a gap, and the gaps are
 * filled when the hook returns. So a handle is only a row and the hook's lease, and one comparison
 * of threads catches a handle that is stale, was carried out of its hook, or is on the wrong
 * thread. A field has one column number in the whole JVM, so a handle finds its page with no
 * look-up. It looks for a gap in its row only when its table's count of gaps has changed.
 *
 * <p><b>Shuffled and sorted loops</b> know their order ahead. A large one reads the rows and cells
 * of the next turns in a batch, so that their cache misses overlap.
 *
 * <p><b>Parallel loops.</b> While the parts run nothing live changes, so any thread may read it
 * with no lock. A part's handles use a private copy of their block's page table. Its first write to
 * a column copies the page, once for all parts in that block. The part's other changes wait in a
 * {@link dev.orrery.internal.access.LoopPart}. The hook's thread then swaps the pages in, and makes
 * those changes in order. That thread runs parts itself and only asks the pool for help, so {@link
 * dev.orrery.internal.base.ParallelFor} needs no free thread and cannot deadlock.
 */
@NullMarked
package dev.orrery.internal.access;

import org.jspecify.annotations.NullMarked;
