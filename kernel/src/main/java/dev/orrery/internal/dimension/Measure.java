package dev.orrery.internal.dimension;

import dev.orrery.Query;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.entity.EntityHash;
import dev.orrery.internal.job.AttachmentState;
import dev.orrery.internal.model.ModelDef;
import java.util.Arrays;
import java.util.List;

/** A question about one dimension with a number for an answer. It is a value, so it can travel. */
public sealed interface Measure permits Measure.Count, Measure.Sample, Measure.Of, ChecksumMeasure {
  long of(DimensionState image);

  /** A sum need not be worked out any further once it is past this. */
  default long limit() {
    return Long.MAX_VALUE;
  }

  /** The entities of the kinds with these numbers: a list, since measures serve as keys. */
  record Count(List<Integer> kinds) implements Measure {
    public static Count of(ModelDef model, Query query) {
      return new Count(Arrays.stream(model.matching(query)).boxed().toList());
    }

    @Override
    public long of(DimensionState image) {
      return image.contents().population.count(kinds.stream().mapToInt(kind -> kind).toArray());
    }
  }

  /** A hash of its counts, its variables, and one entity in {@code stride}. */
  record Sample(long turn, long stride) implements Measure {
    @Override
    public long of(DimensionState image) {
      Hasher hasher = new Hasher().add(image.contents().ordinal);
      EntityHash.addSample(image.contents(), hasher, turn, stride);
      return hasher.value();
    }
  }

  /** Those that take no argument. */
  enum Of implements Measure {
    /** Its state hash, short of the messages that wait for it. */
    HASH,
    /** The memory in its pages. */
    BYTES,
    /** Its size without its layers. */
    TABLE_BYTES,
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
    public long of(DimensionState image) {
      return switch (this) {
        case HASH -> hash(image);
        case BYTES -> image.contents().bytes();
        case TABLE_BYTES -> image.contents().bytes() - image.contents().layers.bytes();
        case PENDING_JOBS -> image.contents().jobs.pending();
        case JOBS_LEFT_OUT -> image.contents().jobs.leftOut();
        case STATE_LEFT_OUT -> AttachmentState.countLeftOut(image.contents().attachmentStates);
        case STATE_HASH -> AttachmentState.hashOf(image.contents().attachmentStates);
        case LIVE_ANONYMOUS_JOBS ->
            image.quarantine() == null ? image.contents().jobs.anonymous : 0;
        case ASLEEP -> image.contents().asleep ? 1 : 0;
      };
    }

    private static long hash(DimensionState image) {
      Hasher hasher = image.startHash();
      image.contents().addTo(hasher);
      return hasher.value();
    }
  }
}
