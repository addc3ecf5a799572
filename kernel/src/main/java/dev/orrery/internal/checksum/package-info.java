/**
 * The checksums by which a replay is held to the run that wrote its journal. They read a world only
 * at a boundary.
 *
 * <p>The state hash reads the whole world, which is too slow for every acknowledgement. The
 * checksum is made of sums, so what has changed takes its old term out and puts its new one in.
 * Nothing is tracked until the first checksum. From then on:
 *
 * <ul>
 *   <li>A dimension is looked at only if a hook has ended there, a traveller has landed, or an undo
 *       log has started. Free threads share large dimensions.
 *   <li>Of fields, variables and layers, a page is read again if its seal is broken. In a page of
 *       values only the cells that hold other objects now are hashed.
 *   <li>Of storages, scores, teams, timers, jobs and riders, the rows that the table has noted are.
 *   <li>A list or map of over 32 elements keeps a sum from its first change on, so only the
 *       elements that have changed are read. A shorter one, or one of references, is copied by its
 *       next write, and read whole.
 *   <li>A reference whose target has gone costs nothing, since each target has the sum of the
 *       weights of the references to it.
 * </ul>
 */
@NullMarked
package dev.orrery.internal.checksum;

import org.jspecify.annotations.NullMarked;
