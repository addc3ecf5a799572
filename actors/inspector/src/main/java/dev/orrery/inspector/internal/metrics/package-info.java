/** A simulation's tallies as Micrometer meters. */
@NullMarked
package dev.orrery.inspector.internal.metrics;

import org.jspecify.annotations.NullMarked;
