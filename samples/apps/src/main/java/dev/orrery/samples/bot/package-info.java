/** A client of the {@code server} sample, which knows only its protocol and uses no Orrery. */
@NullMarked
package dev.orrery.samples.bot;

import org.jspecify.annotations.NullMarked;
