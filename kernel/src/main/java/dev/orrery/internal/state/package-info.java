/**
 * The contract for a part of the state, and the parts.
 *
 * <p>A dimension's {@code Contents} and the world's {@code SharedStore} each hold a list of {@link
 * dev.orrery.internal.state.StatePart}s. Snapshots, undo, the state hash, the journal's checksum,
 * saves, export, moves between nodes, replication and sizes walk those lists. So a new sort of
 * state is a class that implements the contract, or a {@link dev.orrery.internal.state.TablePart},
 * and one line that adds it to a list.
 */
@NullMarked
package dev.orrery.internal.state;

import org.jspecify.annotations.NullMarked;
