package dev.orrery;

import org.jspecify.annotations.Nullable;

/** A field that holds a map. See {@link Field#ofMap} and {@link Field#ofRefMap}. */
public interface MapField<K, V extends @Nullable Object> extends Field {}
