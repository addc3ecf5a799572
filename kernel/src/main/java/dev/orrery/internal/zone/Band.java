package dev.orrery.internal.zone;

import dev.orrery.Box;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.model.ZoneSpec;
import dev.orrery.internal.page.CopyMode;
import dev.orrery.internal.probe.Probe.ZoneMap;
import dev.orrery.internal.state.Contents;
import dev.orrery.internal.state.Layers;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One node's part of a dimension that spans several: where its copy is up to date. */
public final class Band {
  final Partition partition;
  private final ZoneSpec spec;
  private final Contents contents;

  /** The layers as the home node last had them from this one. */
  private Layers sent;

  /** Takes contents that are the same on every node. */
  public Band(ZoneSpec spec, Contents contents, Partition.Plan plan, int rank) {
    this.spec = spec;
    this.contents = contents;
    partition = new Partition(new ZoneGrid(spec, contents), plan, rank);
    sent = rank == Partition.HOME ? Layers.NONE : contents.layers.share(CopyMode.FREEZE);
  }

  /** How many nodes can have a band of a dimension. */
  public static int mostNodes(ZoneSpec spec, Contents contents) {
    return Math.min(Partition.MAX_NODES, Partition.mostBands(new ZoneGrid(spec, contents)));
  }

  /** Cuts a dimension into that many bands. */
  public static Partition.Plan plan(
      ZoneSpec spec, Contents contents, int nodes, boolean hasWideHalos) {
    return Partition.plan(new ZoneGrid(spec, contents), contents.population, nodes, hasWideHalos);
  }

  /** All that the home node lacks of this band, between two ticks. */
  public CellCopy copy() {
    return copy(null);
  }

  CellCopy copy(@Nullable Assignment stage) {
    CellCopy.Builder copy = new CellCopy.Builder(contents);
    Locator at = new Locator(spec);
    for (EntityTable table : contents.population.occupiedTables()) {
      for (int row = 0; row < table.rows.size(); row++) {
        if (!table.isGap(row) && at.read(table, row) && partition.isInOwnBand(at)) {
          copy.addRow(RowAddress.of(table.number, row));
        }
      }
    }
    List<Box> own = partition.ownCells();
    for (LayerCells layer : contents.layers.layers().values()) {
      layer
          .boxesThatDifferFrom(Objects.requireNonNull(sent.get(layer.spec)))
          .forEach(page -> copy.addCells(layer.spec, page, own));
    }
    sent = contents.layers.share(CopyMode.FREEZE);
    return copy.build(spec, stage);
  }

  /** Takes another band's {@link #copy}, between two ticks. */
  public void take(CellCopy copy, EntityEditor editor) {
    editor.change(() -> copy.writeTo(contents, editor, spec, null));
  }

  /** All bands, for a map, given the names of the nodes by rank. */
  public List<ZoneMap.Band> describeAll(List<String> nodes) {
    return partition.bands(nodes);
  }
}
