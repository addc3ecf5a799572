/**
 * The state that all dimensions share, and the views of it. It changes only at a boundary, so
 * during a tick every dimension reads the live state with no lock and no copy.
 */
@NullMarked
package dev.orrery.internal.shared;

import org.jspecify.annotations.NullMarked;
