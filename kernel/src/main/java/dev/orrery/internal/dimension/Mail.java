package dev.orrery.internal.dimension;

import dev.orrery.EntityId;
import org.jspecify.annotations.Nullable;

/**
 * A message from the host.
 *
 * @param number its place among all mail of its tick
 * @param entity who it is for, or null for the dimension itself
 */
public record Mail(int number, @Nullable EntityId entity, Record message) {}
