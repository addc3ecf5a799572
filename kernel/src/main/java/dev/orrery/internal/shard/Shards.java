package dev.orrery.internal.shard;

import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.dimension.Measure;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * All shards of a world, as its boundary reaches them. Each call returns once they have answered.
 * One {@link Shard} is its own transport; a cluster has one that sends the requests to its nodes.
 */
public interface Shards extends ShardRequest.Asker {
  /** What a search gives for an entity that no dimension holds. */
  int NOWHERE = -1;

  /** Has the shard that holds a dimension make a change, which stands or falls with the log. */
  <R> R change(int ordinal, ShardRequest.Change<R> change, UndoLog undo);

  /**
   * Decides which shard holds each dimension of a world that starts, and has each get its own.
   *
   * @param names the dimensions by ordinal
   * @param requestFor gives the request for the shard that is to hold some ordinals
   */
  <R> List<R> distribute(
      SortedMap<Integer, String> names, Function<int[], ShardRequest<R>> requestFor);

  /** Unchanging copies of the dimensions, by ordinal. */
  default IntFunction<DimensionState> freeze(CopyScope scope) {
    Map<Integer, DimensionState> states = new HashMap<>();
    askAll(new ShardRequest.Freeze(scope))
        .forEach(own -> own.forEach(state -> states.put(state.contents().ordinal, state)));
    return ordinal -> Objects.requireNonNull(states.get(ordinal));
  }

  /** The ordinal of the dimension that holds an entity, or {@link #NOWHERE}. */
  int holderOf(long id);

  /**
   * Whether the jobs that are due in a tick are done. If not, the driver is woken once they are.
   */
  boolean areJobsReadyFor(long tick);

  /** Whether a dimension spans nodes, so that reading all its cells would cost more than a tick. */
  default boolean anySpansNodes() {
    return false;
  }

  /** Starts no more hooks, and stops waiting for any shard. Any thread may call it. */
  void abandon();

  /** The ordinal of the dimension that holds each addressable entity, or {@link #NOWHERE}. */
  default int[] holdersOfAddressable(long[] ids) {
    return askAll(new ShardRequest.Locate(ids, true)).stream()
        .reduce(
            (found, more) -> {
              Arrays.setAll(found, i -> Math.max(found[i], more[i]));
              return found;
            })
        .orElseThrow();
  }

  /** How much of a dimension a frozen copy holds. */
  enum CopyScope {
    /** All but the layers and the scripts' variables. */
    TABLES,
    /** All that a view can read. */
    READABLE,
    /** All that a world needs to go on from it. */
    WHOLE
  }

  /** Reads a world's dimensions by ordinal. It is good until the world changes. */
  interface DimensionSource {
    /** A dimension itself, or a copy of one that is elsewhere. It may wait for other nodes. */
    DimensionState state(int ordinal);

    /** The sum over all dimensions. */
    long total(Measure measure);

    default long of(int ordinal, Measure measure) {
      return measure.of(state(ordinal));
    }

    /** The memory that a frozen copy of all dimensions would share. */
    default long bytes(CopyScope scope) {
      return total(scope == CopyScope.TABLES ? Measure.Of.TABLE_BYTES : Measure.Of.BYTES);
    }

    /**
     * About the memory that a copy of all dimensions takes on another node. It visits each value.
     */
    default long bytesWithValues() {
      return total(Measure.Of.BYTES_WITH_VALUES);
    }

    /** Whether a dimension has jobs that a frozen copy would lack. */
    default boolean leavesOutJobs(int ordinal) {
      return of(ordinal, Measure.Of.JOBS_LEFT_OUT) > 0;
    }

    /** The size of all of a dimension's pages, in memory or not. */
    default long bytesOf(int ordinal) {
      return of(ordinal, Measure.Of.BYTES);
    }

    /** Whether {@link #state} costs nothing. */
    default boolean isAtHand(int ordinal) {
      return true;
    }
  }

  /** Where entities were last found. An id is in one place, so no result depends on these. */
  final class LocationHints {
    /** Above any likely number of players, so that the hints are seldom forgotten. */
    private static final int MAX_HINTS = 1 << 20;

    private LongMap ordinals = new LongMap();

    /** The ordinal of the dimension that last held an entity, or else of the one that made it. */
    public int likelyHolderOf(long id) {
      long hint = ordinals.get(id);
      return hint == LongMap.ABSENT ? Ids.ordinalOf(id) : (int) hint;
    }

    public void put(long id, int ordinal) {
      ordinals = ordinals.size() < MAX_HINTS ? ordinals : new LongMap();
      ordinals.put(id, ordinal);
    }
  }

  /** Reads dimensions by requests, and remembers the answers for as long as the world stands. */
  final class RequestedDimensions implements DimensionSource {
    private final ShardRequest.Asker shards;
    private final Map<Integer, DimensionState> states = new HashMap<>(0);
    private final Map<Measure, Long> totals = new HashMap<>(0);
    private final Map<Measure, Map<Integer, Long>> numbers = new HashMap<>(0);

    RequestedDimensions(ShardRequest.Asker shards) {
      this.shards = shards;
    }

    @Override
    public DimensionState state(int ordinal) {
      return states.computeIfAbsent(
          ordinal, unused -> shards.ask(ordinal, new ShardRequest.Read(ordinal)));
    }

    @Override
    public long total(Measure measure) {
      return totals.computeIfAbsent(
          measure,
          unused ->
              shards.askAll(new ShardRequest.Total(measure)).stream().mapToLong(sum -> sum).sum());
    }

    /** Whoever asks a second dimension the same is likely to ask them all. */
    @Override
    public long of(int ordinal, Measure measure) {
      Map<Integer, Long> known = numbers.computeIfAbsent(measure, unused -> new HashMap<>());
      if (!known.containsKey(ordinal)) {
        List<ShardRequest.Readings> replies =
            known.isEmpty()
                ? List.of(shards.ask(ordinal, new ShardRequest.Gauge(measure, ordinal)))
                : shards.askAll(new ShardRequest.Gauge(measure, Shards.NOWHERE));
        for (ShardRequest.Readings reply : replies) {
          for (int i = 0; i < reply.ordinals().length; i++) {
            known.put(reply.ordinals()[i], reply.numbers()[i]);
          }
        }
      }
      return Objects.requireNonNull(known.get(ordinal));
    }

    @Override
    public boolean isAtHand(int ordinal) {
      return false;
    }
  }
}
