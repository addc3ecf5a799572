/** Decides what the world may hold as a value, and hashes it. */
@NullMarked
package dev.orrery.internal.value;

import org.jspecify.annotations.NullMarked;
