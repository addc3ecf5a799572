/**
 * What a simulation counts and times while somebody watches, and its Flight Recorder events. No
 * result depends on any of it. The figures stand still until the simulation has an {@link
 * dev.orrery.runtime.internal.metrics.Observer}.
 */
@NullMarked
package dev.orrery.runtime.internal.metrics;

import org.jspecify.annotations.NullMarked;
