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
 * <p>What has changed is learnt from the {@linkplain dev.orrery.internal.page.Block#version
 * version} of each page, as it is for a layer. Saves, {@code Changes}, the journal's checksum and
 * zones each remember the versions that they have read. No counter can be raised on each write that
 * a handle or a slice makes straight to an array. So asking for a version <i>seals</i> the page:
 * the next write takes the slow path once, and copies nothing.
 *
 * <p>A table that only its own methods write, such as a storage, can also list the rows of those
 * writes, in a {@link dev.orrery.internal.page.ChangedRows}. One write then costs the checksum and
 * the replicas one row, and not a page of 16,382.
 *
 * <p>A <i>paged</i> table may <i>release</i> a block. Each of its pages then belongs to its
 * version, and the {@code PageCache} may move it to disk, as it does those of layers. Whoever asks
 * for the block gets it back, so nothing above the table has a case for that.
 *
 * <p>Under an undo log a table saves a row before its first change, and indexes follow the rows
 * back. A snapshot for each command would be simpler, but would copy a page for each field written.
 */
@NullMarked
package dev.orrery.internal.page;

import org.jspecify.annotations.NullMarked;
