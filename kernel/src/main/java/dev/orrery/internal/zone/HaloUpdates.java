package dev.orrery.internal.zone;

import dev.orrery.internal.base.LongList;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.layer.CellBlock;
import dev.orrery.internal.layer.LayerSpec;
import java.util.List;
import java.util.Map;

/**
 * Finds out which other nodes must hear of what one zone has changed.
 *
 * <p>A node hears of an entity that was in its halo, or is now. So a row that it has not heard of
 * has a position outside its halo, where no zone of its own looks. All nodes hear of an entity with
 * no position, and of one with riders, since those may have none.
 */
final class HaloUpdates {
  private final Partition partition;
  private final ZoneWindow window;
  private final Population whole;
  private final int[] strips;
  private final Locator at;

  /** For each kind that is loaded: the nodes that could see each copied row before the hook. */
  private final long[][] sawBefore;

  /** Pairs of an address in the window, and the nodes that need its cells. */
  private final LongList wanted = new LongList();

  HaloUpdates(Partition partition, ZoneWindow window) {
    this.partition = partition;
    this.window = window;
    whole = window.assignment.whole;
    strips = partition.stripsBeside(window.assignment.layout.keyOf(window.zone));
    at = new Locator(partition.grid.spec);
    sawBefore = new long[whole.model.kindCount()][];
  }

  /** Must come before the hook sees a table of copies. */
  void noteLoaded(EntityTable copies) {
    long[] nodes = new long[copies.rows.size()];
    for (int row = 0; row < nodes.length; row++) {
      nodes[row] = nodesThatSee(copies, row);
    }
    sawBefore[copies.number] = nodes;
  }

  /** Picks the rows, once the window has handed in its changes, and before the whole has any. */
  void pickRows() {
    long seeCentre = partition.nodesThatSee(strips, window.assignment.layout.centreOf(window.zone));
    for (int kind = 0; kind < sawBefore.length; kind++) {
      EntityTable table = window.population.tableNumbered(kind);
      int copied = window.copiedRows(kind);
      int first = copied > 0 && window.assignment.of(kind).isChangedBy(window.zone) ? 0 : copied;
      for (int row = first; table != null && row < table.rows.size(); row++) {
        if (!table.isGap(row)) {
          long origin = window.originOf(RowAddress.of(kind, row));
          long before = row < copied ? sawBefore[kind][row] : seeCentre | nodesThatSaw(origin);
          long nodes = hasRiders(origin) ? Partition.ALL_NODES : before | nodesThatSee(table, row);
          if (nodes != 0) {
            wanted.add(RowAddress.of(kind, row));
            wanted.add(nodes);
          }
        }
      }
    }
  }

  /** Adds the rows and the cells of layers to each node's copy, once the whole has them. */
  void addTo(List<CellCopy.Builder> byRank, Map<LayerSpec, List<CellBlock>> changedCells) {
    for (int i = 0; i < wanted.size(); i += 2) {
      long address = window.editor.log.find(wanted.get(i));
      for (int rank = 0; rank < byRank.size(); rank++) {
        if (rank != partition.rank && (wanted.get(i + 1) >>> rank & 1) != 0) {
          byRank.get(rank).addRow(address);
        }
      }
    }
    for (int strip : strips) {
      CellCopy.Builder copy = byRank.get(partition.rankOfStrip(strip));
      changedCells.forEach(
          (layer, blocks) ->
              blocks.forEach(block -> copy.addCells(layer, block.box(), partition.cellsOf(strip))));
    }
  }

  private long nodesThatSee(EntityTable table, int row) {
    return at.read(table, row) ? partition.nodesThatSee(strips, at) : Partition.ALL_NODES;
  }

  private long nodesThatSaw(long origin) {
    return origin == RowAddress.NOWHERE
        ? 0
        : nodesThatSee(whole.tableAt(origin), RowAddress.row(origin));
  }

  private boolean hasRiders(long origin) {
    return origin != RowAddress.NOWHERE && whole.hasRiders(origin);
  }
}
