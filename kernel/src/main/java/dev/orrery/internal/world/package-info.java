/**
 * A live world, put together from its parts, and the driver that runs it on the caller's thread.
 */
@NullMarked
package dev.orrery.internal.world;

import org.jspecify.annotations.NullMarked;
