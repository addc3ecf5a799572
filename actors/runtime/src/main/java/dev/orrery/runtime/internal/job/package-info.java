/**
 * The actors that run one simulation's jobs. They never touch the world.
 *
 * <p>A simulation has a <em>lane</em> for Java jobs, and one for each {@code JobService} that a
 * module adds to its model. Each lane has a {@code JobRouter}, which spawns a {@code JobWorker}
 * whenever a job waits and the lane's limit allows.
 *
 * <pre>
 * dimension -- batches, Withdraw --&gt; JobRouter -- Wake, Run --&gt; JobWorker
 *                                              &lt;---- Ready ----
 * </pre>
 *
 * <p>A worker settles its {@code PendingJob}, where the next boundary finds the outcome. Workers
 * run on threads that are not the tick's, one for each busy worker. A router runs on those threads
 * too, so a worker that finishes a job has its next one with no change of thread. The worker that
 * finished last spins for 50 µs before it sleeps, so a stream of small jobs wakes no thread.
 */
@NullMarked
package dev.orrery.runtime.internal.job;

import org.jspecify.annotations.NullMarked;
