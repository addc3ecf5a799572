package dev.orrery.internal.dimension;

import dev.orrery.ValueList;
import dev.orrery.internal.digest.ContentsDigest;
import dev.orrery.internal.digest.DeclaredNames;
import dev.orrery.internal.digest.Scope;
import dev.orrery.internal.digest.ValueDigest;
import dev.orrery.internal.model.ModelDef;

/**
 * The journal's checksum of a dimension, short of the messages that wait for it.
 *
 * @param difference the names that only one of the coverage and the model has. Every node has the
 *     model, so this stands for the coverage, and is empty unless another build's journal is being
 *     replayed.
 */
public record ChecksumMeasure(ValueList<String> difference) implements Measure {
  /** Works it out from nothing, on a copy. Live dimensions have {@link DimensionChecksums}. */
  @Override
  public long of(DimensionState state) {
    DimensionState copy = state.with(state.contents().freeze().thaw());
    return termOf(copy, digestOf(copy, scopeFor(copy.contents().population.model)));
  }

  Scope scopeFor(ModelDef model) {
    return new Scope(DeclaredNames.difference(DeclaredNames.of(model), difference));
  }

  static ContentsDigest digestOf(DimensionState live, Scope scope) {
    return new ContentsDigest(
        live.contents(), DeclaredNames.type(live.type()), new ValueDigest(scope));
  }

  static long termOf(DimensionState live, ContentsDigest digest) {
    return live.startHash().add(digest.value()).value();
  }
}
