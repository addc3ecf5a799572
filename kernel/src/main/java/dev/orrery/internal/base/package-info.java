/** Names, ids, hashing and primitive collections. It depends on nothing else in Orrery. */
@NullMarked
package dev.orrery.internal.base;

import org.jspecify.annotations.NullMarked;
