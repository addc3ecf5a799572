package dev.orrery.internal.layer;

import dev.orrery.Box;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.base.UndoLog;
import org.jspecify.annotations.Nullable;

/** What one tile of a layer will hold when a parallel loop ends. It is for one thread. */
public final class PendingCells {
  public final LayerCells layer;

  /** In a flat layer it points at the copy, once there is one. */
  public final LastPage near;

  private final Box tile;

  /** The tile as far as it is within the layer. It is null until a cell is written. */
  private @Nullable CellBlock copy;

  public PendingCells(LayerCells layer, Box tile) {
    this.layer = layer;
    this.tile = tile;
    near = layer.lastPage();
  }

  /** Writes a cell that is within the layer. */
  public void set(int x, int y, int z, double value) {
    if (!tile.contains(x, y, z)) {
      throw notItsOwn(Box.at(x, y, z, 1, 1, 1));
    }
    CellBlock own = toWrite();
    CellType.set(own.cells, own.indexOf(x, y, z), value);
  }

  /** Writes a region that is within the layer. */
  public void write(CellBlock region) {
    if (!tile.contains(region.box())) {
      throw notItsOwn(region.box());
    }
    region.copyInto(toWrite());
  }

  public void install(@Nullable UndoLog undo) {
    if (copy != null) {
      layer.write(copy, undo);
    }
  }

  private CellBlock toWrite() {
    if (copy == null) {
      copy = layer.read(tile.overlap(layer.spec.bounds()).orElseThrow());
      if (layer.spec.bounds().isFlat()) {
        near.goTo(copy);
      }
    }
    return copy;
  }

  private IllegalStateException notItsOwn(Box box) {
    return new IllegalStateException(
        "a part of a parallel loop may write only to its own tile of layer %s, from %s, and not from %s"
            .formatted(Names.quote(layer.spec.name()), tile, box));
  }
}
