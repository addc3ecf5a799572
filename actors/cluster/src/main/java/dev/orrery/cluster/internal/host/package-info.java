/** The simulation as a host sees it, on any node. */
@NullMarked
package dev.orrery.cluster.internal.host;

import org.jspecify.annotations.NullMarked;
