package dev.orrery.internal.dimension;

import dev.orrery.Command;
import dev.orrery.Outcome;

/** The outcome of a command, as it waits among the messages of the dimension that asked. */
public record Answer(Command<?> command, Outcome<?> outcome) {}
