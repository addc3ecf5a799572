/** The samples' command line. Results go to standard output, and all else to standard error. */
@NullMarked
package dev.orrery.samples.launcher;

import org.jspecify.annotations.NullMarked;
