package dev.orrery;

import org.jspecify.annotations.Nullable;

/** A field that holds an immutable value. See {@link Field#ofValue} and {@link ValueType}. */
public interface ValueField<T extends @Nullable Object> extends Field {}
