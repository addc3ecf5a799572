/** The side that the host's threads call: the runtime, its threads, and each simulation's face. */
@NullMarked
package dev.orrery.runtime.internal.host;

import org.jspecify.annotations.NullMarked;
