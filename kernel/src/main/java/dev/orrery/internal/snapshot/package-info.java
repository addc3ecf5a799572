/**
 * Reads a world at a boundary, borrowed or frozen, and compares two snapshots. It changes nothing.
 *
 * <p>The state hash covers the tick and the seed, and each dimension's name, type, counts of ids,
 * variables, storages, cells that are not blank, entities in order, riders, timers, intents, named
 * jobs, waiting messages and quarantine. It covers all shared state too, with the commands that
 * wait and the trees that are out. A reference counts as the id behind it, so the hash depends on
 * no page or link number.
 */
@NullMarked
package dev.orrery.internal.snapshot;

import org.jspecify.annotations.NullMarked;
