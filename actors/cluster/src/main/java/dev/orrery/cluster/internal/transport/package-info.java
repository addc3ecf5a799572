/**
 * Carries messages of any size between nodes, once each and in order, over Pekko's remoting.
 *
 * <p>A message travels in the format of a save's values, in numbered frames of up to 120 KiB. The
 * shapes of Orrery's own records are left out, except in a greeting, which any version must be able
 * to read.
 *
 * <p>Pekko's reliable delivery is about as fast as a {@code Link}, but finds the loss of a last
 * message only by a timer, and then sends every chunk of it again. A phase waits for just such a
 * message. {@code docs/performance.md} has the figures.
 */
@NullMarked
package dev.orrery.cluster.internal.transport;

import org.jspecify.annotations.NullMarked;
