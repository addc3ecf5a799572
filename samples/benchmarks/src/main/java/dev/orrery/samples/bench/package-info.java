/** Benchmarks, each of Orrery against a baseline in the same run. They use the public API alone. */
@NullMarked
package dev.orrery.samples.bench;

import org.jspecify.annotations.NullMarked;
