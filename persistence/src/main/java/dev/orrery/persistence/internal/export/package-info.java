/**
 * Writes a save as JSON Lines, a page at a time. It needs no model, changes nothing, and uses no
 * recursion.
 */
@NullMarked
package dev.orrery.persistence.internal.export;

import org.jspecify.annotations.NullMarked;
