/**
 * Runs commands, each alone and all or nothing. It runs only at a boundary, and may touch all.
 *
 * <p>A command runs on the clock's thread, under an {@link dev.orrery.internal.base.UndoLog}. State
 * changes at once, and logs how to take the change back. Messages, events and further commands are
 * held back until the command has succeeded.
 */
@NullMarked
package dev.orrery.internal.transaction;

import org.jspecify.annotations.NullMarked;
