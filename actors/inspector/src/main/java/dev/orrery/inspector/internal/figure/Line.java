package dev.orrery.inspector.internal.figure;

import org.jspecify.annotations.Nullable;

/** One figure of one dimension or, with null, of the world. */
record Line(String figure, @Nullable String dimension) {}
