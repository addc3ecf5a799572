/**
 * Runs a model on all cores. Start at {@link dev.orrery.runtime.Simulation}.
 *
 * <p>The interfaces here are not for users to implement, and may gain methods.
 */
@NullMarked
package dev.orrery.runtime;

import org.jspecify.annotations.NullMarked;
