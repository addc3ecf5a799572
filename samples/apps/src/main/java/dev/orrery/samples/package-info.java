/** Models to run and to copy from. They use the public API alone. */
@NullMarked
package dev.orrery.samples;

import org.jspecify.annotations.NullMarked;
