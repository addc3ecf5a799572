/** LZ4 frames in pack files, and the memory of which pages a store has already. */
@NullMarked
package dev.orrery.persistence.internal.pack;

import org.jspecify.annotations.NullMarked;
