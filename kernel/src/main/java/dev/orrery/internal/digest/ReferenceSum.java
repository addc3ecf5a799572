package dev.orrery.internal.digest;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.entity.Links;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import java.util.Arrays;

/**
 * The hash of all references in one population: a sum of an odd weight for the position of each,
 * times a hash of the id behind it. It keeps the sum of the weights for each target, so an entity's
 * death takes all references to it out at once, and none has to be looked for.
 *
 * <p>Each changed link must be {@linkplain #linkChanged reported} before any reference is.
 */
final class ReferenceSum {
  private final Population population;

  // By link: the reference to it that has been counted or 0, the hash of its id, and its weights.
  private long[] refs = {};
  private long[] targets = {};
  private long[] weights = {};

  private long total;

  ReferenceSum(Population population) {
    this.population = population;
  }

  void linkChanged(int link) {
    if (link < refs.length
        && refs[link] != 0
        && population.links.resolve(refs[link]) == RowAddress.NOWHERE) {
      total -= weights[link] * targets[link];
      weights[link] = 0;
      refs[link] = 0;
    }
  }

  /** Replaces the reference at the position that a seed names. A 0 is none. */
  void replace(long seed, long before, long after) {
    long weight = Hasher.mix(seed) | 1;
    if (isCounted(before)) {
      add(before, -weight);
    }
    if (isCounted(after) || startCounting(after)) {
      add(after, weight);
    }
  }

  long value() {
    return total;
  }

  private boolean isCounted(long ref) {
    int link = Links.linkOf(ref);
    return ref != 0 && link < refs.length && refs[link] == ref;
  }

  /** Says false for a reference that is dead. */
  private boolean startCounting(long ref) {
    long id = population.idBehind(ref);
    if (id == 0) {
      return false;
    }
    int link = Links.linkOf(ref);
    if (link >= refs.length) {
      int length = Math.max(population.links.rows().size() + 1, refs.length + refs.length / 2);
      refs = Arrays.copyOf(refs, length);
      targets = Arrays.copyOf(targets, length);
      weights = Arrays.copyOf(weights, length);
    }
    refs[link] = ref;
    targets[link] = Hasher.mix(id);
    return true;
  }

  private void add(long ref, long weight) {
    int link = Links.linkOf(ref);
    weights[link] += weight;
    total += weight * targets[link];
  }
}
