/**
 * Runs a model on all cores. Start at {@link dev.orrery.runtime.Simulation}.
 *
 * <p>Apart from {@link dev.orrery.runtime.Sweep.Progress}, the interfaces here are not for users to
 * implement, and may gain methods.
 */
@NullMarked
package dev.orrery.runtime;

import org.jspecify.annotations.NullMarked;
