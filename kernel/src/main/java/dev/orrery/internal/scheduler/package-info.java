/**
 * Jobs in a live world: from the call that starts one, through a worker, to the boundary that
 * collects its outcome. It starts no thread: a driver supplies the {@code WorkerPool}.
 */
@NullMarked
package dev.orrery.internal.scheduler;

import org.jspecify.annotations.NullMarked;
