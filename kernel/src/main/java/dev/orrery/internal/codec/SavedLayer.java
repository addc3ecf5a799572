package dev.orrery.internal.codec;

import dev.orrery.Box;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.codec.SaveDecoder.MismatchException;
import dev.orrery.internal.format.ByteSource;
import dev.orrery.internal.format.MalformedException;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.layer.CellType;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.layer.LayerSpec;
import dev.orrery.internal.layer.Tiling;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A layer as a save describes it. Reading it needs no model. */
final class SavedLayer {
  private static final int MAX_PAGE_BITS = 20;

  final LayerSpec spec;
  final Tiling tiling;
  final List<Struct> pages;

  /** The cells of one page, and the part of it that is within the bounds. */
  record Cells(Box box, Object cells) {}

  SavedLayer(Struct layer) {
    Box bounds = boxOf(layer.struct("bounds"));
    spec =
        new LayerSpec(layer.text("name"), typeOf(layer), bounds, layer.get("blank", Double.class));
    int[] bits =
        layer.list("pageBits").stream()
            .mapToInt(part -> Struct.as(Integer.class, part, "pageBits"))
            .toArray();
    if (bits.length != 3
        || Arrays.stream(bits).anyMatch(part -> part < 0)
        || Arrays.stream(bits).asLongStream().sum() > MAX_PAGE_BITS) {
      throw new MalformedException("has a layer with oversized pages");
    }
    tiling = new Tiling(bounds, bits[0], bits[1], bits[2]);
    pages = layer.structs("pages");
  }

  static Box boxOf(Struct box) {
    int[] ends =
        Stream.of("minX", "minY", "minZ", "maxX", "maxY", "maxZ")
            .mapToInt(end -> box.get(end, Integer.class))
            .toArray();
    return new Box(ends[0], ends[1], ends[2], ends[3], ends[4], ends[5]);
  }

  /** The type of the cells of a layer or a region. */
  private static CellType typeOf(Struct holder) {
    String name = holder.text("type");
    return Arrays.stream(CellType.values())
        .filter(type -> type.toString().equals(name))
        .findFirst()
        .orElseThrow(
            () -> new MalformedException("has cells of the unknown type " + Names.quote(name)));
  }

  /** Reads one of its pages. {@link Tiling#indexOf} says where each cell is. */
  Cells read(Struct page, PageReader source) {
    int x = page.get("x", Integer.class);
    int y = page.get("y", Integer.class);
    int z = page.get("z", Integer.class);
    if (!spec.bounds().contains(x, y, z) || tiling.indexOf(x, y, z) != 0) {
      throw new MalformedException("has a page in no place of layer " + Names.quote(spec.name()));
    }
    Object cells = spec.type().filled(tiling.pageCells(), 0);
    source.read(page.any("cells"), cells, tiling.pageCells());
    return new Cells(tiling.pageAround(x, y, z), cells);
  }

  /** Loads its cells into a blank layer, whose type must hold them. */
  void loadInto(LayerCells layer, PageReader source) {
    boolean asItStands =
        spec.type() == layer.spec.type()
            && tiling.equals(layer.tiling)
            && layer.spec.isBlank(spec.blank());
    for (Struct page : pages) {
      Cells patch = read(page, source);
      if (asItStands) {
        Box box = patch.box();
        Object version = layer.adopt(box.minX(), box.minY(), box.minZ(), patch.cells());
        source.noteUnchanged(page.any("cells"), version, tiling.pageCells());
      } else {
        copy(patch, layer);
      }
    }
  }

  /** What was blank is blank again, whatever the blank value is now. */
  private void copy(Cells patch, LayerCells layer) {
    Box box = patch.box();
    for (long z = box.minZ(); z <= box.maxZ(); z++) {
      for (long y = box.minY(); y <= box.maxY(); y++) {
        for (long x = box.minX(); x <= box.maxX(); x++) {
          double value = CellType.get(patch.cells(), tiling.indexOf((int) x, (int) y, (int) z));
          if (!spec.isBlank(value)) {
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
              .formatted(Names.quote(layer.spec.name()), x, y, z, layer.spec.bounds()));
    }
    layer.set(x, y, z, value, null);
  }

  /** The cells of a saved region, as an array of its type. */
  static Object cellsOf(Struct region) {
    CellType type = typeOf(region);
    return ByteSource.cellsOf(region.get("cells", byte[].class), type.primitive);
  }
}
