package dev.orrery.internal.desk;

import dev.orrery.internal.command.Ending;

/**
 * The outcome of one job, on its way into a tick and into the journal.
 *
 * @param type the simple name of a named job's record, which tells a reader the type of the result
 */
public record JobResult(long id, String type, Ending<?> outcome) {}
