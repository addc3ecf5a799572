/** LZ4 frames in pack files. */
@NullMarked
package dev.orrery.persistence.internal.pack;

import org.jspecify.annotations.NullMarked;
