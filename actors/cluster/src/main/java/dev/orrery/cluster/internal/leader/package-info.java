/**
 * The leader's side of a cluster: it runs the clock, places the dimensions, and recovers from a
 * loss.
 *
 * <p>A leader is in charge for a <em>term</em>, whose number is on every message, and is its epoch
 * in the save folder. The loss of any node ends the term. The hosts and the journal are cut off
 * before any call to a node fails, so nothing that a half-done command does is acknowledged or
 * kept.
 *
 * <p>Each host keeps its requests until they are answered, and sends them to the next leader. That
 * is safe for two reasons: no save is written until every host has the outcomes of the input in it,
 * and the journal has a receipt for each input.
 */
@NullMarked
package dev.orrery.cluster.internal.leader;

import org.jspecify.annotations.NullMarked;
