/** Takes what the inspector shows of the world at a boundary, as often as the world can afford. */
@NullMarked
package dev.orrery.inspector.internal.sample;

import org.jspecify.annotations.NullMarked;
