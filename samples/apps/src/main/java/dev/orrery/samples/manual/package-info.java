/** The whole programs that the manual's pages open with. A test compares their output with it. */
@NullMarked
package dev.orrery.samples.manual;

import org.jspecify.annotations.NullMarked;
