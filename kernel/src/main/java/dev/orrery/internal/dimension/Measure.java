package dev.orrery.internal.dimension;

import dev.orrery.Query;
import dev.orrery.ValueList;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.digest.ContentsDigest;
import dev.orrery.internal.digest.DeclaredNames;
import dev.orrery.internal.digest.Scope;
import dev.orrery.internal.digest.ValueDigest;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.job.Extension.Attachment;
import dev.orrery.internal.model.ModelDef;
import java.util.Arrays;
import java.util.List;

/** A question about one dimension with a number for an answer. It is a value, so it can travel. */
public sealed interface Measure {
  long of(DimensionState state);

  /** Whether it reads the fields of entities, or layers, which other nodes may have. */
  default boolean readsCells() {
    return true;
  }

  /** The entities of the kinds with these numbers: a list, since measures serve as keys. */
  record Count(List<Integer> kinds) implements Measure {
    public static Count of(ModelDef model, Query query) {
      return new Count(Arrays.stream(model.matching(query)).boxed().toList());
    }

    @Override
    public long of(DimensionState state) {
      long count = 0;
      for (int kind : kinds) {
        EntityTable table = state.contents().population.existingTable(kind);
        count += table == null ? 0 : table.livingCount();
      }
      return count;
    }

    @Override
    public boolean readsCells() {
      return false;
    }
  }

  /** A hash of its counts, its variables, and one entity in {@code stride}. */
  record Sample(long turn, long stride) implements Measure {
    @Override
    public long of(DimensionState state) {
      Hasher hasher = new Hasher().add(state.contents().ordinal);
      state.contents().addSample(hasher, turn, stride);
      return hasher.value();
    }
  }

  /** The measures that take no argument. */
  enum Of implements Measure {
    /** Its state hash, short of the messages that wait for it. */
    HASH,
    /** The memory in its pages. */
    BYTES,
    /** Its size without its layers. */
    TABLE_BYTES,
    /** About the memory in its pages and in the values that those hold. */
    BYTES_WITH_VALUES,
    PENDING_JOBS,
    /** The jobs that a world which started from this state would lack. */
    JOBS_LEFT_OUT,
    /** What its attachments could not keep. */
    STATE_LEFT_OUT,
    /** A hash of what its attachments hold. */
    STATE_HASH,
    /** Anonymous jobs that a tick could deliver. */
    LIVE_ANONYMOUS_JOBS,
    /** 1 or 0. */
    ASLEEP;

    @Override
    public long of(DimensionState state) {
      return switch (this) {
        case HASH -> hash(state);
        case BYTES -> state.contents().bytes();
        case BYTES_WITH_VALUES -> state.contents().bytesWithValues();
        case TABLE_BYTES -> state.contents().bytes() - state.contents().layers.bytes();
        case PENDING_JOBS -> state.contents().jobs.pending();
        case JOBS_LEFT_OUT -> state.contents().jobs.leftOut();
        case STATE_LEFT_OUT -> Attachment.State.countLeftOut(state.contents().attachmentStates);
        case STATE_HASH -> Attachment.State.hashOf(state.contents().attachmentStates);
        case LIVE_ANONYMOUS_JOBS ->
            state.quarantine() == null ? state.contents().jobs.anonymous : 0;
        case ASLEEP -> state.contents().asleep ? 1 : 0;
      };
    }

    @Override
    public boolean readsCells() {
      return this == HASH;
    }

    private static long hash(DimensionState state) {
      Hasher hasher = state.startHash();
      state.contents().addTo(hasher);
      return hasher.value();
    }
  }

  /**
   * The journal's checksum of a dimension, short of the messages that wait for it.
   *
   * @param difference the names that only one of the coverage and the model has. Every node has the
   *     model, so this stands for the coverage, and is empty unless another build's journal is
   *     being replayed.
   */
  record Digest(ValueList<String> difference) implements Measure {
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
}
