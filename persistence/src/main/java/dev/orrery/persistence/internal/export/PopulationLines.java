package dev.orrery.persistence.internal.export;

import dev.orrery.internal.base.Ids;
import dev.orrery.persistence.internal.decode.SavedTable;
import dev.orrery.persistence.internal.pack.PackReader;
import dev.orrery.persistence.internal.value.MalformedException;
import dev.orrery.persistence.internal.value.MapValue;
import dev.orrery.persistence.internal.value.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The lines for the entities, timers and intents of a dimension, a tree or the world itself. */
final class PopulationLines {
  private final Struct population;
  private final @Nullable String dimension;
  private final PackReader packs;
  private final LinkIndex links;

  PopulationLines(Struct population, @Nullable String dimension, PackReader packs) {
    this.population = population;
    this.dimension = dimension;
    this.packs = packs;
    links = new LinkIndex(population, packs);
  }

  void writeTo(Consumer<JsonObject> out) {
    for (Struct kind : population.structs("kinds")) {
      String name = kind.text("name");
      TablePage.forEachRow(kind, packs, (page, row) -> out.accept(entity(name, page, row)));
    }
    TablePage.forEachRow(
        population.struct("timers"),
        packs,
        (page, row) ->
            out.accept(timer(Struct.as(Struct.class, page.cell("timer", row), "timer"))));
    TablePage.forEachRow(
        population.struct("intents"),
        packs,
        (page, row) ->
            out.accept(
                JsonObject.line("intent", dimension)
                    .with("traveller", links.resolve(page.cell("traveller", row)))
                    .with("destination", page.cell("destination", row))));
  }

  /** The fields in a table of one row, whose references are to this population. */
  JsonObject variables(Struct saved) {
    SavedTable table = SavedTable.of(saved);
    if (table.rows() != 1) {
      throw new MalformedException("has " + table.rows() + " rows of variables");
    }
    return fields(new TablePage(table, 0, packs), 0);
  }

  private JsonObject entity(String kind, TablePage page, int row) {
    int link = page.column("link", int[].class)[row];
    return JsonObject.line("entity", dimension)
        .with("kind", kind)
        .with("id", Ids.format(page.column("id", long[].class)[row]))
        .with("fields", fields(page, row))
        .with("mount", links.mountOf(link))
        .with("riders", links.ridersOf(link));
  }

  private JsonObject timer(Struct timer) {
    return JsonObject.line("timer", dimension)
        .with("id", Ids.format(timer.whole("id")))
        .with("owner", links.idOf(timer.count("owner")))
        .withParts(timer, "dueTick", "order", "value");
  }

  private JsonObject fields(TablePage page, int row) {
    JsonObject fields = JsonObject.empty();
    for (int column = SavedTable.OWN_COLUMNS; column < page.names.size(); column++) {
      Object cell = page.cell(column, row);
      fields.with(
          page.names.get(column),
          switch (page.types.get(column)) {
            case REF -> links.resolve(cell);
            case LIST, MAP -> cell == null ? List.of() : cell;
            case REF_LIST -> cell == null ? List.of() : resolveList(cell);
            case REF_MAP -> cell == null ? List.of() : resolveMap(cell);
            default -> cell;
          });
    }
    return fields;
  }

  private List<@Nullable Object> resolveList(Object cell) {
    List<@Nullable Object> ids = new ArrayList<>();
    for (Object reference : Struct.as(List.class, cell, "references")) {
      ids.add(links.resolve(reference));
    }
    return ids;
  }

  private MapValue resolveMap(Object cell) {
    List<@Nullable Object> flat =
        new ArrayList<>(Struct.as(MapValue.class, cell, "references").keysAndValues());
    for (int i = 1; i < flat.size(); i += 2) {
      flat.set(i, links.resolve(flat.get(i)));
    }
    return new MapValue(flat);
  }
}
