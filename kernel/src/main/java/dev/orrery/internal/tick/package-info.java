/**
 * The rules of a tick across dimensions. A driver, be it the caller's thread or the actors, decides
 * only where and when each task of a round runs.
 */
@NullMarked
package dev.orrery.internal.tick;

import org.jspecify.annotations.NullMarked;
