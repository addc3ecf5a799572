/** The scoreboard, and what one dimension does to it between two boundaries. It runs no hook. */
@NullMarked
package dev.orrery.internal.score;

import org.jspecify.annotations.NullMarked;
