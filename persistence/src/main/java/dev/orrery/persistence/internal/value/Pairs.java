package dev.orrery.persistence.internal.value;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A map: its keys and values by turns. */
public record Pairs(List<@Nullable Object> keysAndValues) {}
