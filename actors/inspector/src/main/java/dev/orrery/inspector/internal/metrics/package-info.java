/** Publishes a simulation's counters as Micrometer meters. */
@NullMarked
package dev.orrery.inspector.internal.metrics;

import org.jspecify.annotations.NullMarked;
