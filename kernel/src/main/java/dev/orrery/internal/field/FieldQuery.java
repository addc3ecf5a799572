package dev.orrery.internal.field;

import dev.orrery.Field;
import dev.orrery.Query;
import java.util.List;

/** The query for every kind that has all of some fields. */
public record FieldQuery(List<Field> fields) implements Query {}
