package dev.orrery.internal.dimension;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.model.TypeDef;
import dev.orrery.internal.state.Contents;
import dev.orrery.internal.state.StateReader;
import dev.orrery.internal.state.StateWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All the state of one dimension between two ticks. In a snapshot its contents are frozen.
 *
 * @param quarantine the failure for which it is in quarantine, if it is
 */
public record DimensionState(
    String name, TypeDef type, Contents contents, @Nullable String quarantine) {
  /** An empty dimension, whose create hooks have yet to run. */
  public static DimensionState founded(TypeDef.DimensionSpec spec, int ordinal, ModelDef model) {
    return new DimensionState(
        spec.name(), spec.type(), emptyContents(spec.type(), ordinal, model), null);
  }

  /** The frozen dimension that {@link #writeTo} has written. Its inbox is left to the caller. */
  public static DimensionState readFrom(
      StateReader in, String name, TypeDef type, int ordinal, ModelDef model) {
    Contents contents = in.contents("contents", emptyContents(type, ordinal, model));
    contents.asleep = Boolean.TRUE.equals(in.value("asleep", Boolean.class));
    return new DimensionState(name, type, contents, in.value("quarantine", String.class));
  }

  private static Contents emptyContents(TypeDef type, int ordinal, ModelDef model) {
    return new Contents(
        ordinal, new Population(model), type.variables(), type.storages(), type.layers());
  }

  /** Writes all but its name, type and ordinal, with the messages that wait for it. */
  public void writeTo(StateWriter out, List<Record> inbox) {
    out.value("quarantine", quarantine);
    out.value("asleep", contents.asleep);
    out.value("inbox", inbox);
    out.contents("contents", contents);
  }

  /** A hasher that has taken in all but the contents. */
  Hasher startHash() {
    // The words of a failure are left out: they may hold an address or a thread's name.
    return new Hasher().add(contents.ordinal).add(name).add(type.name()).add(quarantine != null);
  }

  /** This dimension, over a frozen or thawed copy of its contents. */
  public DimensionState with(Contents copy) {
    return new DimensionState(name, type, copy, quarantine);
  }
}
