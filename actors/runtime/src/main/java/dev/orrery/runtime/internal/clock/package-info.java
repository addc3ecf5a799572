/**
 * The actors that run a world's rounds, and the choice of when to tick. The rules are the kernel's.
 */
@NullMarked
package dev.orrery.runtime.internal.clock;

import org.jspecify.annotations.NullMarked;
