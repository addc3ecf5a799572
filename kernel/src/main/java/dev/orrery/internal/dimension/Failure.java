package dev.orrery.internal.dimension;

import dev.orrery.HookException;
import java.util.List;

/**
 * How a dimension failed.
 *
 * @param fatal whether the simulation must stop under any policy
 * @param unread the task's messages that no hook got
 */
public record Failure(HookException exception, boolean fatal, List<Record> unread) {}
