/**
 * Views: what changes in a part of the world, for one reader.
 *
 * <p>Nothing is pushed, so nothing can queue up or hold the tick. The first reader to poll after a
 * tick fetches for all views of its host, in two steps:
 *
 * <ol>
 *   <li>At a boundary, each shard's {@link dev.orrery.internal.view.ViewCapturer} copies the chosen
 *       fields of the entities near any view, and the pages of layers that have a new version.
 *       Views that show the same kinds and fields share that copy, which is a <i>scene</i>.
 *   <li>On its reader's thread, each view copies what is in its area, and compares that with what
 *       it showed last. It holds nothing else, so a reader that stops costs only its own view.
 * </ol>
 *
 * <p>What a shard keeps only saves time. If it is lost with a node, the next capture is a whole
 * one.
 */
@NullMarked
package dev.orrery.internal.view;

import org.jspecify.annotations.NullMarked;
