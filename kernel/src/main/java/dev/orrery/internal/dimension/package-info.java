/**
 * What one dimension does in each phase of a tick. It takes a task and gives a report, and touches
 * no other dimension.
 *
 * <p>A host's message runs under an undo log, as a command does, but on its dimension's thread and
 * with the tick's random streams and write buffer. So the log has no effect on a message that
 * succeeds. One log serves all messages of a tick, and is emptied after each.
 */
@NullMarked
package dev.orrery.internal.dimension;

import org.jspecify.annotations.NullMarked;
