/** Names, ids, hashing, collections, the undo log and parallel-for. It uses no other package. */
@NullMarked
package dev.orrery.internal.base;

import org.jspecify.annotations.NullMarked;
