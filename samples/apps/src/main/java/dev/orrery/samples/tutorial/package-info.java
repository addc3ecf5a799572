/** The tutorial's program, which the manual quotes whole. */
@NullMarked
package dev.orrery.samples.tutorial;

import org.jspecify.annotations.NullMarked;
