/**
 * Names, ids, hashing, primitive collections, the undo log and the parallel for-loop. This package
 * depends on nothing else in Orrery.
 */
@NullMarked
package dev.orrery.internal.base;

import org.jspecify.annotations.NullMarked;
