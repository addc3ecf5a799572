/** Runs commands, each alone and all or nothing. It runs only at a boundary, and may touch all. */
@NullMarked
package dev.orrery.internal.transaction;

import org.jspecify.annotations.NullMarked;
