/**
 * The state that all dimensions share, the views of it, and its replication. It changes only at a
 * boundary, so during a tick every dimension reads the live state with no lock and no copy.
 *
 * <p>Scores, teams and storages are rows in paged tables, and so is their hash index, which
 * snapshots share. A dimension's writes go to its {@link dev.orrery.internal.shared.WriteBuffer},
 * which folds any run of writes to a score into one small entry. So a boundary does one update for
 * each holder and dimension, however many writes there were.
 *
 * <p>In a cluster each node has a replica, which gets the rows that have changed ahead of its next
 * task.
 */
@NullMarked
package dev.orrery.internal.shared;

import org.jspecify.annotations.NullMarked;
