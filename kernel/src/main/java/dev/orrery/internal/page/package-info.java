/**
 * Tables of columns in copy-on-write pages. It knows nothing of entities.
 *
 * <p>A {@link dev.orrery.internal.page.PagedTable} holds its rows in blocks, with one array, a
 * <i>page</i>, for each column. A first page has 4 rows and doubles, up to 16,382. A snapshot
 * copies only the blocks' page tables, and the next write copies the page. Entities, variables,
 * links, timers, intents, jobs, storages and scores are all in such tables.
 *
 * <p>Each field name has one column number in the whole JVM, so a handle finds a page with no
 * look-up. The cost is that a page table, and its copy in a snapshot, takes 8 bytes for each name
 * of that type that was declared before the kind's last.
 *
 * <p>There are two ways to learn what has changed, since no counter can be raised on each write
 * that a handle or a slice makes straight to an array:
 *
 * <ul>
 *   <li>Between frozen copies, a page's identity is its version: one that has been in a snapshot
 *       never changes. Saves skip the pages that they know, and {@code Changes} compares the rest.
 *   <li>A live table notes the rows that its own methods write, in a {@link
 *       dev.orrery.internal.page.ChangedRows}, for the journal's checksum and for replicas. Pages
 *       that handles write are <i>sealed</i> instead: the next write takes the slow path once, and
 *       copies nothing. A frozen copy at each tick would copy every page that the tick writes.
 * </ul>
 *
 * <p>Under an undo log a table saves a row before its first change, and indexes follow the rows
 * back. A snapshot for each command would be simpler, but would copy a page for each field written.
 */
@NullMarked
package dev.orrery.internal.page;

import org.jspecify.annotations.NullMarked;
