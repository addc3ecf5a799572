package dev.orrery.internal.codec;

import dev.orrery.Box;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.codec.SaveDecoder.JsonSink;
import dev.orrery.internal.codec.SaveEncoder.Section;
import dev.orrery.internal.format.Blob;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.layer.Tiling;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Goes through the sections of a save, and writes the lines of docs/save-format.md, a page at a
 * time. It needs no model, and uses no recursion.
 */
final class Export {
  /** The members of {@code Shared} and {@code Contents} that have lines of a form of their own. */
  private static final Set<String> LAID_OUT =
      Set.of(
          "contents",
          "objectives",
          "teams",
          "teamByHolder",
          "treesOut",
          "nextOrdinal",
          "draws",
          "trees",
          "spawned",
          "timersSet",
          "variables",
          "storages",
          "layers",
          "population",
          "jobsStarted",
          "jobsLeftOut",
          "jobs",
          "attachments",
          "lastStart");

  private final Map<Section, Blob> sections;
  private final PageReader pages;
  private final JsonLines out;

  Export(Map<Section, Blob> sections, PageReader pages, JsonSink json) {
    this.sections = sections;
    this.pages = pages;
    out = new JsonLines(json, pages);
  }

  void writeAll(Struct head) {
    out.write(JsonObject.line("save").withParts(head, head.shape.parts().toArray(String[]::new)));
    Struct world = record(section(Section.WORLD));
    writeShared(record(section(Section.SHARED)), world);
    for (Object listing : Struct.as(List.class, section(Section.DIMENSIONS), "dimensions")) {
      writeDimension(record(listing));
    }
    for (Struct order : world.structs("orders")) {
      out.write(JsonObject.line("command").withParts(order, "from", "awaited", "command"));
    }
    for (Object state : Struct.as(List.class, section(Section.HOST), "host")) {
      out.write(JsonObject.line("hostState").withParts(record(state), "name", "value"));
    }
  }

  private void writeShared(Struct shared, Struct world) {
    writeContents(
        JsonObject.line("shared")
            .withParts(world, "nextEvent")
            .withParts(shared, "nextOrdinal", "draws", "trees"),
        null,
        shared.struct("contents"));
    for (Struct objective : shared.structs("objectives")) {
      String name = objective.text("name");
      out.write(JsonObject.line("objective").with("name", name));
      writeRows(
          objective,
          row ->
              JsonObject.line("score")
                  .with("objective", name)
                  .with("holder", row.cell("key"))
                  .with("score", row.cell("number")));
    }
    writeRows(shared.struct("teams"), row -> JsonObject.line("team").with("name", row.cell("key")));
    writeRows(
        shared.struct("teamByHolder"),
        row ->
            JsonObject.line("teamMember")
                .with("team", row.cell("value"))
                .with("holder", row.cell("key")));
    writeRows(
        shared.struct("treesOut"), row -> JsonObject.line("treeOut").with("hash", row.cell("key")));
    writeAddedParts(shared, null);
  }

  private void writeDimension(Struct listing) {
    String name = listing.text("name");
    Struct dimension = record(pages.readIndex(listing.get("index", Blob.class)));
    writeContents(
        JsonObject.line("dimension")
            .withParts(listing, "name", "ordinal")
            .with("dimensionType", listing.text("type"))
            .withParts(dimension, "quarantine", "asleep"),
        name,
        dimension.struct("contents"));
    for (Object message : dimension.list("inbox")) {
      out.write(JsonObject.line("message", name).with("value", message));
    }
  }

  private void writeContents(JsonObject head, @Nullable String dimension, Struct contents) {
    Struct saved = contents.struct("population");
    PopulationLines population = new PopulationLines(saved, dimension, pages);
    out.write(
        head.withParts(contents, "spawned", "timersSet", "jobsStarted", "jobsLeftOut")
            .withParts(saved, "nextTimerOrder")
            .with(
                dimension == null ? "values" : "variables",
                population.variables(contents.struct("variables"))));
    population.writeTo(out::write);
    writeRows(
        contents.struct("jobs"),
        row -> {
          Struct job = Struct.as(Struct.class, row.cell("job"), "a job");
          return JsonObject.line("job", dimension)
              .with("id", Ids.format(job.whole("id")))
              .withParts(job, "dueTick", "value");
        });
    for (Struct storage : contents.structs("storages")) {
      String name = storage.text("name");
      out.write(JsonObject.line("storage", dimension).with("name", name));
      writeRows(
          storage,
          row ->
              JsonObject.line("entry", dimension)
                  .with("storage", name)
                  .with("key", row.cell("key"))
                  .with("value", row.cell("value")));
    }
    // Format 1 has none.
    if (contents.has("attachments")) {
      for (Struct state : contents.structs("attachments")) {
        out.write(
            JsonObject.line("scriptState", dimension)
                .withParts(state, "name")
                .with("data", new String(state.get("data", byte[].class), StandardCharsets.UTF_8))
                .withParts(state, "leftOut"));
      }
    }
    for (Struct layer : contents.structs("layers")) {
      writeLayer(layer, dimension);
    }
    writeAddedParts(contents, dimension);
  }

  /** Writes each other member as lines whose type is the member's name. */
  private void writeAddedParts(Struct holder, @Nullable String dimension) {
    for (String member : holder.shape.parts()) {
      if (!LAID_OUT.contains(member)) {
        Object saved = holder.any(member);
        for (Object each :
            saved instanceof List<?> list ? list : Collections.singletonList(saved)) {
          writeAdded(member, dimension, each);
        }
      }
    }
  }

  /** A table has a line for each row, a layer its usual lines, and any other value one line. */
  private void writeAdded(String type, @Nullable String dimension, @Nullable Object saved) {
    if (saved instanceof Struct table && table.shape.equals(StateEncoder.TABLE)) {
      writeRows(
          table,
          row -> {
            JsonObject line = JsonObject.line(type, dimension).with("table", table.text("name"));
            row.names.forEach(column -> line.with(column, row.cell(column)));
            return line;
          });
    } else if (saved instanceof Struct layer && layer.shape.equals(StateEncoder.LAYER)) {
      writeLayer(layer, dimension);
    } else {
      out.write(JsonObject.line(type, dimension).with("value", saved));
    }
  }

  private void writeLayer(Struct saved, @Nullable String dimension) {
    SavedLayer layer = new SavedLayer(saved);
    out.write(
        JsonObject.line("layer", dimension)
            .withParts(saved, "name")
            .with("cellType", layer.spec.type().toString())
            .withParts(saved, "bounds")
            .with("blank", Array.get(layer.spec.type().filled(1, layer.spec.blank()), 0)));
    for (Struct page : layer.pages) {
      SavedLayer.Cells patch = layer.read(page, pages);
      out.write(
          JsonObject.line("layerPage", dimension)
              .with("layer", layer.spec.name())
              .with("box", ValueEncoder.unfold(patch.box()))
              .with("cells", cellsOf(patch, layer.tiling)));
    }
  }

  /** Only those in its box, since a page at the edge reaches beyond the bounds. */
  private static List<Object> cellsOf(SavedLayer.Cells patch, Tiling tiling) {
    Box box = patch.box();
    int width = (int) box.width();
    int height = (int) box.height();
    return JsonObject.listOf(
        width * height * (int) box.depth(),
        index ->
            Array.get(
                patch.cells(),
                tiling.indexOf(
                    box.minX() + index % width,
                    box.minY() + index / width % height,
                    box.minZ() + index / width / height)));
  }

  private void writeRows(Struct table, Function<SavedTable.Cursor, JsonObject> lineOf) {
    new SavedTable(table, pages).forEachRow(row -> out.write(lineOf.apply(row)));
  }

  private @Nullable Object section(Section section) {
    return pages.readIndex(Objects.requireNonNull(sections.get(section)));
  }

  private static Struct record(@Nullable Object value) {
    return Struct.as(Struct.class, value, "a section");
  }
}
