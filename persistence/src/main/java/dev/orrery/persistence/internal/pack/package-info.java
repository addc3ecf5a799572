/**
 * LZ4 frames in pack files, and the memory of which pages a store has already.
 *
 * <p>A page that has been in a snapshot never changes, so a save knows an unchanged page by its
 * identity, and never reads it. What describes the pages is put together afresh, and known by its
 * digest.
 */
@NullMarked
package dev.orrery.persistence.internal.pack;

import org.jspecify.annotations.NullMarked;
