package dev.orrery.internal.format;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A map of the save format, as a list in which each key is followed by its value. */
public record MapValue(List<@Nullable Object> keysAndValues) {}
