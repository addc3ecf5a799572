package dev.orrery.persistence.internal.export;

import dev.orrery.Box;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.layer.Tiling;
import dev.orrery.persistence.internal.decode.SavedLayer;
import dev.orrery.persistence.internal.decode.SavedPages;
import dev.orrery.persistence.internal.encode.ValueEncoder;
import dev.orrery.persistence.internal.pack.PackReader;
import dev.orrery.persistence.internal.value.Struct;
import java.lang.reflect.Array;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The lines for a layer and its pages. */
final class LayerLines {
  private LayerLines() {}

  static void write(
      Struct saved, @Nullable String dimension, PackReader packs, Consumer<JsonObject> out) {
    SavedLayer layer = new SavedLayer(saved);
    out.accept(
        JsonObject.line("layer", dimension)
            .withParts(saved, "name")
            .with("cellType", layer.spec.type().toString())
            .withParts(saved, "bounds")
            .with("blank", Array.get(layer.spec.type().filled(1, layer.spec.blank()), 0)));
    Struct.Shape shape = ValueEncoder.shapeOf(Box.class);
    for (Struct page : layer.pages) {
      LayerCells.Patch patch = layer.read(page, new SavedPages(packs));
      Box box = patch.box();
      out.accept(
          JsonObject.line("layerPage", dimension)
              .with("layer", layer.spec.name())
              .with(
                  "box",
                  shape.of(box.minX(), box.minY(), box.minZ(), box.maxX(), box.maxY(), box.maxZ()))
              .with("cells", cellsOf(patch, layer.tiling)));
    }
  }

  /** Only those in its box, since a page at the edge reaches beyond the bounds. */
  private static List<Object> cellsOf(LayerCells.Patch patch, Tiling tiling) {
    Box box = patch.box();
    int width = (int) box.width();
    int height = (int) box.height();
    return JsonForms.listOf(
        width * height * (int) box.depth(),
        index ->
            Array.get(
                patch.cells(),
                tiling.indexOf(
                    box.minX() + index % width,
                    box.minY() + index / width % height,
                    box.minZ() + index / width / height)));
  }
}
