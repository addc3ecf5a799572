package dev.orrery.internal.transaction;

import dev.orrery.Command;

/** What a timer of the world carries. A period of 0 means once. */
public record Scheduled(Command<?> command, long periodTicks) {}
