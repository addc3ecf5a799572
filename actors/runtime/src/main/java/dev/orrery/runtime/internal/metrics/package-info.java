/**
 * What a simulation counts and times while somebody watches, and its Flight Recorder events. No
 * result depends on any of it.
 */
@NullMarked
package dev.orrery.runtime.internal.metrics;

import org.jspecify.annotations.NullMarked;
