/**
 * Jobs in a live world: from the call that starts one, through a worker, to the boundary that
 * collects its outcome. It starts no thread: a driver supplies the {@code WorkerPool}.
 *
 * <p>Each dimension's {@code DimensionJobs} has a {@code PendingJob} for each job that is not yet
 * delivered. That goes to the workers at the call, or at the commit of a command. A job is
 * <em>settled</em> once it has an outcome or is cancelled. At a boundary the {@code JobTracker},
 * which lists only the dimensions with launched jobs, collects the settled ones into the next
 * tick's tasks. If a due job is not settled the clock waits, and the last such job to end wakes it.
 * A {@code LocalSimulation} has no workers: it runs the jobs that the tracker waits for.
 */
@NullMarked
package dev.orrery.internal.scheduler;

import org.jspecify.annotations.NullMarked;
