/**
 * Puts the inspector together from its settings.
 *
 * <p>The inspector reaches a simulation through its {@code SimulationHandle}. Senders and actors
 * keep their own counters, so a host's configuration needs no mailbox type, and those counters
 * stand still until the simulation has an {@code Observer}. The world is read only at a boundary,
 * by one request to the clock at a time for each sample, within a fixed share of the clock's time.
 */
@NullMarked
package dev.orrery.inspector.internal;

import org.jspecify.annotations.NullMarked;
