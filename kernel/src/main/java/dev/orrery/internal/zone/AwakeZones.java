package dev.orrery.internal.zone;

import dev.orrery.Box;
import dev.orrery.Query;
import dev.orrery.internal.base.LongList;
import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Generator;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.model.ZoneSpec;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.page.Paging;
import dev.orrery.internal.page.ReleasedBlocks;
import dev.orrery.internal.probe.Probe.ZoneMap;
import dev.orrery.internal.state.Contents;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Works out which zones of one dimension run. That follows from where the keepers are, so all that
 * it keeps from one stage to the next only saves time.
 */
public final class AwakeZones {
  private static final Logger LOG = LoggerFactory.getLogger(AwakeZones.class);

  /** The zones this near to those that run may be reached by them. */
  private static final int IN_REACH = 1;

  /** The pages of the zones this near stay in memory, or are read back. */
  private static final int READ_AHEAD = 3;

  /** Blocks of entities that no zone has needed for this many ticks may leave memory. */
  private static final int IDLE_TICKS = 64;

  /** They may do so sooner if the dimension has grown by this many. */
  private static final int NEW_BLOCKS = 2;

  /** So many blocks of a kind's sleepers may stay after a change, since the next is often there. */
  private static final int CHANGED_BLOCKS = 1;

  final ZoneTimes times = new ZoneTimes();

  private final ZoneSpec spec;
  private final Contents contents;
  private final @Nullable ZoneIndex[] indexes;
  private @Nullable ZoneLayout layout;
  private Set<ZoneGrid.Range> ranges = Set.of();
  private long[] keysInReach = {};
  private boolean hasWarned;
  private int ticksSinceRelease;
  private int blocksAtRelease;

  public AwakeZones(ZoneSpec spec, Contents contents) {
    this.spec = spec;
    this.contents = contents;
    indexes = new ZoneIndex[contents.population.model.kindCount()];
  }

  /** How many zones ran in the last stage. */
  public int count() {
    return layout == null ? 0 : layout.count();
  }

  /** The zones of the last stage, at a boundary, or null if there has been none. */
  public @Nullable ZoneSurvey survey(boolean isTicking, List<ZoneMap.Band> bands) {
    if (layout == null) {
      return null;
    }
    return isTicking
        ? new ZoneSurvey(layout.grid, contents, layout.keys(), times.meansOf(layout), bands)
        : new ZoneSurvey(layout.grid, contents, new long[0], new long[0], bands);
  }

  /** The zones that run now. All that they can reach has been generated when this returns. */
  ZoneLayout layout() {
    ZoneLayout known = layout;
    layout = null;
    if (known != null && !known.grid.fits(contents)) {
      known = null;
      Arrays.fill(indexes, null);
    }
    ZoneGrid grid = known != null ? known.grid : new ZoneGrid(spec, contents);
    if (spec.maySleep()) {
      Set<ZoneGrid.Range> now = rangesOfKeepers(grid);
      if (known == null || !now.equals(ranges)) {
        ranges = now;
        known = wake(grid, known);
      }
    } else if (known == null) {
      known = new ZoneLayout(grid, LongStream.range(0, grid.count()).toArray());
    }
    layout = known;
    return known;
  }

  private ZoneLayout wake(ZoneGrid grid, @Nullable ZoneLayout before) {
    long[] keys = keysNear(grid, 0, ZoneSpec.MAX_AWAKE - 1);
    if (before != null && before.hasKeys(keys)) {
      return before;
    }
    keysInReach = keysNear(grid, IN_REACH, Integer.MAX_VALUE);
    List<Box> near =
        ranges.stream().flatMap(each -> grid.cellsOf(each, READ_AHEAD).stream()).toList();
    contents.layers.layers().values().forEach(layer -> layer.pin(near));
    for (ZoneIndex index : indexes) {
      ReleasedBlocks released = index == null ? null : index.rows.released();
      if (index != null && released != null && released.hasAny()) {
        index.readAhead(released, keysNear(grid, READ_AHEAD, Integer.MAX_VALUE));
      }
    }
    Generator generator = contents.population.generator;
    if (generator != null) {
      List<Box> inReach =
          ranges.stream().flatMap(each -> grid.cellsOf(each, IN_REACH).stream()).toList();
      ((ZoneGenerator) generator).requireAll(inReach);
    }
    return new ZoneLayout(grid, keys);
  }

  private Set<ZoneGrid.Range> rangesOfKeepers(ZoneGrid grid) {
    Population whole = contents.population;
    ZoneSpec.Keepers keepers =
        Objects.requireNonNullElse(spec.keepers(), new ZoneSpec.Keepers(Query.EVERYTHING, 0));
    Set<ZoneGrid.Range> found = new HashSet<>();
    Locator at = new Locator(spec);
    for (int kind : whole.model.matching(keepers.kinds())) {
      EntityTable table = whole.existingTable(kind);
      for (int row = 0; table != null && row < table.rows.size(); row++) {
        if (at.locate(whole, RowAddress.of(kind, row))) {
          found.add(grid.around(at.x, at.y, keepers.distance()));
        }
      }
    }
    if (found.isEmpty() && !hasWarned && whole.count(keepers.kinds()) > 0) {
      hasWarned = true;
      LOG.warn(
          "all zones sleep, since no keeper has a position in space {}; give them one with moveTo",
          Names.quote(spec.space().name()));
    }
    return found;
  }

  private long[] keysNear(ZoneGrid grid, int more, int most) {
    LongMap seen = new LongMap();
    LongList keys = new LongList();
    for (ZoneGrid.Range range : ranges) {
      grid.forEachKey(
          range,
          more,
          key -> {
            if (seen.get(key + 1) == LongMap.ABSENT) {
              seen.put(key + 1, 0);
              keys.add(key);
            }
          });
      if (keys.size() > most) {
        throw new IllegalStateException(
            "at most %s zones of a dimension can be awake; raise their size from %s"
                .formatted(most, ZoneSpec.text(spec.size())));
      }
    }
    long[] sorted = keys.toArray();
    Arrays.sort(sorted);
    return sorted;
  }

  /** Lets go again of the sleepers that a hook has changed, as a timer's may. It follows each. */
  public void releaseChangedSleepers() {
    for (int kind = 0; kind < indexes.length; kind++) {
      EntityTable table = contents.population.existingTable(kind);
      ReleasedBlocks released = table == null ? null : table.rows.released();
      if (table != null && released != null && released.pollTakenBack()) {
        BitSet inUse = blocksInUse(kind);
        IntPredicate wanted = number -> !inUse.get(number) && released.isOverBudget(number);
        if (IntStream.range(0, table.rows.usedBlocks()).filter(wanted).count() > CHANGED_BLOCKS) {
          contents.population.release(table.rows, wanted);
        }
      }
    }
  }

  /** Lets the entities leave memory that have been out of reach for a while. It ends a tick. */
  public void releaseSleepers(@Nullable Paging paging) {
    int blocks = 0;
    for (int kind = 0; kind < indexes.length; kind++) {
      PagedTable rows = rowsThatMaySleep(kind);
      blocks += rows == null ? 0 : rows.usedBlocks();
    }
    if (++ticksSinceRelease < IDLE_TICKS && blocks < blocksAtRelease + NEW_BLOCKS) {
      return;
    }
    ticksSinceRelease = 0;
    blocksAtRelease = blocks;
    for (int kind = 0; kind < indexes.length; kind++) {
      PagedTable rows = rowsThatMaySleep(kind);
      if (rows != null) {
        if (paging != null && rows.usedBlocks() > 1) {
          rows.pageTo(paging);
        }
        BitSet inUse = blocksInUse(kind);
        contents.population.release(rows, number -> !inUse.get(number));
        inUse.clear();
      }
    }
  }

  private @Nullable PagedTable rowsThatMaySleep(int kind) {
    EntityTable table = contents.population.existingTable(kind);
    return table != null && table.kind.has(spec.space()) ? table.rows : null;
  }

  /** A kind that no zone has used has no index. */
  private BitSet blocksInUse(int kind) {
    ZoneIndex index = indexes[kind];
    return index == null ? new BitSet(0) : index.blocksInUse;
  }

  /** The rows of a table that the zones of the last layout can reach, or null for all. */
  int @Nullable [] rowsInReach(EntityTable table) {
    if (spec.keepers() == null || !table.kind.has(spec.space())) {
      return null;
    }
    ZoneIndex index = indexes[table.number];
    // If the heap runs out on the way, nothing half done is kept.
    indexes[table.number] = null;
    if (index == null || !index.rows.equals(table.rows)) {
      index = new ZoneIndex(Objects.requireNonNull(layout).grid, table.rows);
    }
    int[] rows = index.rowsIn(keysInReach);
    indexes[table.number] = index;
    return rows;
  }
}
