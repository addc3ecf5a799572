package dev.orrery.internal.model;

import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.field.StorageDef;
import java.util.List;
import java.util.Map;

/**
 * The shared state that a model declares.
 *
 * @param homes the home of each storage in the order of declaration, or {@link Names#WORLD}
 */
public record SharedDef(
    KindDef values, Map<StorageDef<?>, String> homes, List<String> objectives) {}
