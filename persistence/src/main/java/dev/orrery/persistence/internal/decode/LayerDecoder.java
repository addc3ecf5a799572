package dev.orrery.persistence.internal.decode;

import dev.orrery.Box;
import dev.orrery.Upgrade;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.layer.CellType;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.persistence.internal.pack.KnownPages;
import dev.orrery.persistence.internal.pack.PackReader;
import dev.orrery.persistence.internal.value.Blob;
import dev.orrery.persistence.internal.value.Struct;

/** Loads a saved layer into the model's. */
record LayerDecoder(UpgradeMapping translation, PackReader packs, KnownPages known) {
  void load(SavedLayer saved, LayerCells layer, boolean widened) {
    CellType type = saved.spec.type();
    CellType now = layer.spec.type();
    if (type != now && !(widened && type.fitsInto(now))) {
      throw translation.changed(
          Upgrade.Part.LAYER, layer.spec.name(), type, now, type.fitsInto(now));
    }
    boolean asItStands =
        type == now && saved.tiling.equals(layer.tiling) && layer.spec.isBlank(saved.spec.blank());
    for (Struct page : saved.pages) {
      LayerCells.Patch patch = saved.read(page, packs);
      if (!asItStands) {
        copy(saved, patch, layer);
        continue;
      }
      layer.adopt(patch.box().minX(), patch.box().minY(), patch.box().minZ(), patch.cells());
      if (page.any("cells") instanceof Blob blob) {
        known.note(patch.cells(), saved.tiling.pageCells(), blob);
      }
    }
  }

  /** What was blank is blank again, whatever the blank value is now. */
  private static void copy(SavedLayer saved, LayerCells.Patch patch, LayerCells layer) {
    Box box = patch.box();
    for (long z = box.minZ(); z <= box.maxZ(); z++) {
      for (long y = box.minY(); y <= box.maxY(); y++) {
        for (long x = box.minX(); x <= box.maxX(); x++) {
          double value =
              CellType.get(patch.cells(), saved.tiling.indexOf((int) x, (int) y, (int) z));
          if (!saved.spec.isBlank(value)) {
            put(layer, (int) x, (int) y, (int) z, value);
          }
        }
      }
    }
  }

  private static void put(LayerCells layer, int x, int y, int z, double value) {
    if (!layer.spec.bounds().contains(x, y, z)) {
      throw new MismatchException(
          "its layer %s has a cell at (%s, %s, %s), and the model's runs from %s; keep the old bounds, or drop the layer"
              .formatted(Names.quote(layer.spec.name()), x, y, z, layer.spec.bounds()),
          null);
    }
    layer.set(x, y, z, value, null);
  }
}
