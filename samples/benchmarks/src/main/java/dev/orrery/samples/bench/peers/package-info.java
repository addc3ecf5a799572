/** The work of the benchmarks as others do it: on MASON, on entity systems, and on plain arrays. */
@NullMarked
package dev.orrery.samples.bench.peers;

import org.jspecify.annotations.NullMarked;
