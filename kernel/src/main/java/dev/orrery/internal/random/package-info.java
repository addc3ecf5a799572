/**
 * Distributions and choices over a stream's uniform draws. They keep nothing between calls, and use
 * only arithmetic that is the same on every JDK. The order of their draws is part of a run's
 * result.
 *
 * <p>A stream is SplitMix64, and starts afresh in each tick, so there is no random state to save.
 * With {@code G = 0x9e3779b97f4a7c15} and {@code mix} as SplitMix64's finalizer, its state starts
 * as {@code G}, and takes in each of these words by {@code state = mix(state ^ word) + G}:
 *
 * <ol>
 *   <li>The world's seed.
 *   <li>The dimension's ordinal, or 2^24 - 1 for a {@code World}'s own streams.
 *   <li>The tick.
 *   <li>The occasion: 0 in a tick; 1, 2 and 3 for create, start and stop; in a command, 4 plus the
 *       number of parts of successful commands that have drawn before.
 *   <li>The length of the stream's name.
 *   <li>The name, in words of up to four UTF-16 units, the first highest.
 * </ol>
 *
 * <p>A job's streams take in only the seed, the job's id and the name. Those of a part of a
 * parallel loop take in the state of the hook's stream, and the part's number. {@code nextDouble}
 * is a draw's top 53 bits, and {@code nextInt} is Lemire's method on its top 32.
 */
@NullMarked
package dev.orrery.internal.random;

import org.jspecify.annotations.NullMarked;
