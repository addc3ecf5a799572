/**
 * Distributions and choices over a stream's uniform draws. It keeps nothing between calls, and uses
 * only arithmetic that is the same on every JDK. The order of its draws is part of a run's result.
 */
@NullMarked
package dev.orrery.internal.random;

import org.jspecify.annotations.NullMarked;
