/** The worker actors of one simulation, and their queues. They never touch the world. */
@NullMarked
package dev.orrery.runtime.internal.job;

import org.jspecify.annotations.NullMarked;
