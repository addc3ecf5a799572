/** Work that Orrery was not tuned to, through each of its interfaces and in the plainest Java. */
@NullMarked
package dev.orrery.samples.bench.wide;

import org.jspecify.annotations.NullMarked;
