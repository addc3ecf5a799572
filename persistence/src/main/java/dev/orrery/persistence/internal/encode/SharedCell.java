package dev.orrery.persistence.internal.encode;

import dev.orrery.internal.field.FieldDef;
import org.jspecify.annotations.Nullable;

/** What one of the world's shared fields holds, in its stored form. */
public record SharedCell(FieldDef field, @Nullable Object cell) {}
