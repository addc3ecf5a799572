/** Carries messages of any size between nodes, once each and in order, over Pekko's remoting. */
@NullMarked
package dev.orrery.cluster.internal.transport;

import org.jspecify.annotations.NullMarked;
