package dev.orrery.internal.dimension;

import dev.orrery.internal.base.ParallelFor;
import dev.orrery.internal.digest.ContentsDigest;
import dev.orrery.internal.digest.Scope;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.state.Contents;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * The sum of a {@link Measure.Digest} over the live dimensions of one JVM. It looks only at those
 * in which something has run since it was last asked, and keeps nothing until it is first asked.
 */
public final class DimensionChecksums {
  /** Dimensions of this size together may take longer to read than waking a thread does. */
  private static final long BYTES_TO_SHARE = 1 << 20;

  private final Map<Integer, DimensionRunner> runners;
  private volatile @Nullable Kept kept;

  /** What has been worked out for one measure. */
  private static final class Kept {
    final Measure.Digest measure;
    final Scope scope;
    final Map<Integer, Term> terms = new HashMap<>();

    /** Ordinals, which the dimensions' own threads add. */
    final Queue<Integer> changed = new ConcurrentLinkedQueue<>();

    long total;

    Kept(Measure.Digest measure, ModelDef model) {
      this.measure = measure;
      scope = measure.scopeFor(model);
    }
  }

  /** One dimension's part of the sum. */
  private static final class Term {
    final DimensionRunner runner;
    private @Nullable ContentsDigest digest;
    long value;

    Term(DimensionRunner runner) {
      this.runner = runner;
    }

    void update(Scope scope) {
      DimensionState state = runner.state();
      if (digest == null) {
        digest = Measure.Digest.digestOf(state, scope);
      }
      value = Measure.Digest.termOf(state, digest);
    }

    Contents contents() {
      return runner.state().contents();
    }
  }

  /** Over a live map of the dimensions by ordinal. */
  public DimensionChecksums(Map<Integer, DimensionRunner> runners) {
    this.runners = runners;
  }

  /**
   * Must be called for each dimension that is added, removed or let out of quarantine, even if that
   * is then undone.
   */
  public void noteChange(int ordinal) {
    Kept known = kept;
    if (known != null) {
      known.changed.add(ordinal);
    }
  }

  /** The sum at this boundary. Free threads help with large dimensions. */
  public long total(Measure.Digest measure, ModelDef model, ParallelFor parallelFor) {
    Kept last = kept;
    Kept known = last != null && last.measure.equals(measure) ? last : startOn(measure, model);
    // If the heap runs out on the way, nothing half done is kept.
    kept = null;
    List<Term> stale = takeStale(known);
    stale.forEach(term -> term.runner.gather());
    (areLarge(stale) ? parallelFor : ParallelFor.ALONE)
        .run(stale.size(), part -> stale.get(part).update(known.scope));
    for (Term term : stale) {
      int ordinal = term.contents().ordinal;
      known.terms.put(ordinal, term);
      known.total += term.value;
      term.contents().population.changes.onNext(() -> noteChange(ordinal));
    }
    kept = known;
    return known.total;
  }

  private Kept startOn(Measure.Digest measure, ModelDef model) {
    Kept started = new Kept(measure, model);
    started.changed.addAll(runners.keySet());
    return started;
  }

  /** Takes the changed dimensions out of the sum, and gives the terms of those that are here. */
  private List<Term> takeStale(Kept known) {
    List<Term> stale = new ArrayList<>();
    Set<Integer> seen = new HashSet<>();
    for (Integer ordinal = known.changed.poll(); ordinal != null; ordinal = known.changed.poll()) {
      Term before = known.terms.remove(ordinal);
      known.total -= before == null ? 0 : before.value;
      DimensionRunner runner = runners.get(ordinal);
      if (runner != null && seen.add(ordinal)) {
        stale.add(before != null && before.runner == runner ? before : new Term(runner));
      }
    }
    return stale;
  }

  private static boolean areLarge(List<Term> terms) {
    long bytes = 0;
    for (int i = 0; i < terms.size() && bytes < BYTES_TO_SHARE; i++) {
      bytes += terms.get(i).contents().bytes();
    }
    return bytes >= BYTES_TO_SHARE;
  }
}
