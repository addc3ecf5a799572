package dev.orrery.internal.dimension;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.model.DimensionSpec;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.model.TypeDef;
import org.jspecify.annotations.Nullable;

/**
 * All the state of one dimension between two ticks. In a snapshot its contents are frozen.
 *
 * @param quarantine the failure for which it is in quarantine, if it is
 */
public record DimensionState(
    String name, TypeDef type, Contents contents, @Nullable String quarantine) {
  /** An empty dimension, whose create hooks have yet to run. */
  public static DimensionState founded(DimensionSpec spec, int ordinal, ModelDef model) {
    TypeDef type = spec.type();
    return new DimensionState(
        spec.name(),
        type,
        new Contents(ordinal, model, type.variables(), type.storages(), type.layers()),
        null);
  }

  /** A hasher that has taken in all but the contents. */
  Hasher startHash() {
    // The words of a failure are left out: they may hold an address or a thread's name.
    return new Hasher().add(contents.ordinal).add(name).add(type.name()).add(quarantine != null);
  }

  /** The same dimension over a frozen or thawed copy of its contents. */
  public DimensionState with(Contents copy) {
    return new DimensionState(name, type, copy, quarantine);
  }
}
