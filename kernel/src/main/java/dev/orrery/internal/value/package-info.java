/**
 * The values that a world can hold. {@link dev.orrery.internal.value.ValueSchema} describes their
 * types, and {@link dev.orrery.internal.value.ValueWalker} goes through their parts with no
 * recursion. Checks, hashes, saves, the cluster and the inspector are built on those two.
 *
 * <p>A new sort of value starts as a constant of {@code ValueSchema.Category}. Error Prone then
 * points to each switch that must say what to do with it.
 */
@NullMarked
package dev.orrery.internal.value;

import org.jspecify.annotations.NullMarked;
