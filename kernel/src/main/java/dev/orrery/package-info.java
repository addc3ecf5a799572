/**
 * What a model is written with. Start at {@link dev.orrery.Model}.
 *
 * <p>Orrery implements the interfaces here. Apart from hooks, they are not for users to implement,
 * and may gain methods.
 */
@NullMarked
package dev.orrery;

import org.jspecify.annotations.NullMarked;
