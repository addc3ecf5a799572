/** LZ4 frames in pack files, and in the swap file. */
@NullMarked
package dev.orrery.persistence.internal.pack;

import org.jspecify.annotations.NullMarked;
