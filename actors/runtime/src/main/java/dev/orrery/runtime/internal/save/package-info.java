/**
 * When saves are made, and on which threads. The persistence module decides what is in them.
 *
 * <p>The clock takes a save's snapshot at a boundary. The save thread then <em>stages</em> it,
 * which writes all but the last step. The clock <em>commits</em> it at a later boundary, and the
 * save thread <em>publishes</em> it, which makes it durable. A simulation has one thread for its
 * saves, and one for its journal.
 */
@NullMarked
package dev.orrery.runtime.internal.save;

import org.jspecify.annotations.NullMarked;
