/** Reads lines and matches them to commands. It knows nothing of any world. */
@NullMarked
package dev.orrery.samples.server.syntax;

import org.jspecify.annotations.NullMarked;
