package dev.orrery;

import org.jspecify.annotations.Nullable;

/** A field that holds a list. See {@link Field#ofList} and {@link Field#ofRefList}. */
public interface ListField<T extends @Nullable Object> extends Field {}
