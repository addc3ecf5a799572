package dev.orrery.persistence.internal.export;

import dev.orrery.internal.base.Ids;
import dev.orrery.persistence.internal.encode.Section;
import dev.orrery.persistence.internal.encode.TableEncoder;
import dev.orrery.persistence.internal.pack.PackReader;
import dev.orrery.persistence.internal.save.Catalog;
import dev.orrery.persistence.internal.save.Manifest;
import dev.orrery.persistence.internal.value.Blob;
import dev.orrery.persistence.internal.value.Struct;
import dev.orrery.persistence.internal.value.ValueReader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Goes through the sections of a save, and writes the lines of docs/save-format.md. */
public final class Export {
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

  private final Manifest manifest;
  private final PackReader packs;
  private final JsonLines out;

  private Export(Manifest manifest, PackReader packs, ExportBuffer text) {
    this.manifest = manifest;
    this.packs = packs;
    out = new JsonLines(text, new JsonForms(packs));
  }

  /** Flushes the writer, and leaves it open. If that fails, the error is no damage to the save. */
  public static void write(Catalog catalog, long number, Writer writer) {
    ExportBuffer text = new ExportBuffer(writer);
    catalog.read(
        number,
        (manifest, packs) -> {
          new Export(manifest, packs, text).writeAll();
          return manifest;
        });
    text.finish();
  }

  private void writeAll() {
    out.write(
        JsonObject.line("save")
            .with("number", manifest.number())
            .with("time", manifest.time().toString())
            .with("tick", manifest.tick())
            .with("seed", manifest.seed())
            .with("modelVersion", manifest.modelVersion())
            .with("dimensions", manifest.dimensions())
            .with("entities", manifest.entities())
            .with("journal", manifest.hasJournal()));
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
          (page, row) ->
              JsonObject.line("score")
                  .with("objective", name)
                  .with("holder", page.cell("key", row))
                  .with("score", page.cell("number", row)));
    }
    writeRows(
        shared.struct("teams"),
        (page, row) -> JsonObject.line("team").with("name", page.cell("key", row)));
    writeRows(
        shared.struct("teamByHolder"),
        (page, row) ->
            JsonObject.line("teamMember")
                .with("team", page.cell("value", row))
                .with("holder", page.cell("key", row)));
    writeRows(
        shared.struct("treesOut"),
        (page, row) -> JsonObject.line("treeOut").with("hash", page.cell("key", row)));
    writeAddedParts(shared, null);
  }

  private void writeDimension(Struct listing) {
    String name = listing.text("name");
    Struct dimension = record(valueIn(listing.get("index", Blob.class)));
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
    PopulationLines population = new PopulationLines(saved, dimension, packs);
    out.write(
        head.withParts(contents, "spawned", "timersSet", "jobsStarted", "jobsLeftOut")
            .withParts(saved, "nextTimerOrder")
            .with(
                dimension == null ? "values" : "variables",
                population.variables(contents.struct("variables"))));
    population.writeTo(out::write);
    writeRows(
        contents.struct("jobs"),
        (page, row) -> {
          Struct job = Struct.as(Struct.class, page.cell("job", row), "a job");
          return JsonObject.line("job", dimension)
              .with("id", Ids.format(job.whole("id")))
              .withParts(job, "dueTick", "value");
        });
    for (Struct storage : contents.structs("storages")) {
      String name = storage.text("name");
      out.write(JsonObject.line("storage", dimension).with("name", name));
      writeRows(
          storage,
          (page, row) ->
              JsonObject.line("entry", dimension)
                  .with("storage", name)
                  .with("key", page.cell("key", row))
                  .with("value", page.cell("value", row)));
    }
    // Format 1 has none.
    if (contents.shape.parts().contains("attachments")) {
      for (Struct state : contents.structs("attachments")) {
        out.write(
            JsonObject.line("scriptState", dimension)
                .withParts(state, "name")
                .with("data", new String(state.get("data", byte[].class), StandardCharsets.UTF_8))
                .withParts(state, "leftOut"));
      }
    }
    for (Struct layer : contents.structs("layers")) {
      LayerLines.write(layer, dimension, packs, out::write);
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
    if (saved instanceof Struct table && table.shape.equals(TableEncoder.TABLE)) {
      writeRows(
          table,
          (page, row) -> {
            JsonObject line = JsonObject.line(type, dimension).with("table", table.text("name"));
            page.names.forEach(column -> line.with(column, page.cell(column, row)));
            return line;
          });
    } else if (saved instanceof Struct layer && layer.shape.equals(TableEncoder.LAYER)) {
      LayerLines.write(layer, dimension, packs, out::write);
    } else {
      out.write(JsonObject.line(type, dimension).with("value", saved));
    }
  }

  private void writeRows(Struct table, BiFunction<TablePage, Integer, JsonObject> lineOf) {
    TablePage.forEachRow(table, packs, (page, row) -> out.write(lineOf.apply(page, row)));
  }

  private @Nullable Object section(Section section) {
    return valueIn(Objects.requireNonNull(manifest.sections().get(section)));
  }

  private @Nullable Object valueIn(Blob index) {
    ValueReader reader = new ValueReader(packs.open(index));
    Object value = reader.read();
    reader.finish();
    return value;
  }

  private static Struct record(@Nullable Object value) {
    return Struct.as(Struct.class, value, "a section");
  }
}
