/** Saves as tools and local simulations use them: all on the caller's thread. */
@NullMarked
package dev.orrery.persistence.internal.tool;

import org.jspecify.annotations.NullMarked;
