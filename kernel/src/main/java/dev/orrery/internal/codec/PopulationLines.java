package dev.orrery.internal.codec;

import dev.orrery.internal.base.Ids;
import dev.orrery.internal.format.MapValue;
import dev.orrery.internal.format.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The lines for the entities, timers and intents of a dimension, a tree or the world itself. */
final class PopulationLines {
  private final Struct population;
  private final @Nullable String dimension;
  private final PageReader pages;
  private final LinkIndex links;

  PopulationLines(Struct population, @Nullable String dimension, PageReader pages) {
    this.population = population;
    this.dimension = dimension;
    this.pages = pages;
    links = new LinkIndex(population, pages);
  }

  void writeTo(Consumer<JsonObject> out) {
    for (Struct kind : population.structs("kinds")) {
      SavedTable table = new SavedTable(kind, pages);
      table.forEachRow(row -> out.accept(entity(table.name, row)));
    }
    new SavedTable(population.struct("timers"), pages).forEachRow(row -> out.accept(timer(row)));
    new SavedTable(population.struct("intents"), pages).forEachRow(row -> out.accept(intent(row)));
  }

  /** The fields in a table of one row, whose references are to this population. */
  JsonObject variables(Struct saved) {
    return fields(SavedTable.ofVariables(saved, pages).page(0));
  }

  private JsonObject entity(String kind, SavedTable.Cursor at) {
    int link = at.column("link", int[].class)[at.row];
    return JsonObject.line("entity", dimension)
        .with("kind", kind)
        .with("id", Ids.format(at.column("id", long[].class)[at.row]))
        .with("fields", fields(at))
        .with("mount", links.mountOf(link))
        .with("riders", links.ridersOf(link));
  }

  private JsonObject intent(SavedTable.Cursor row) {
    return JsonObject.line("intent", dimension)
        .with("traveller", links.resolve(row.cell("traveller")))
        .with("destination", row.cell("destination"));
  }

  private JsonObject timer(SavedTable.Cursor row) {
    Struct timer = Struct.as(Struct.class, row.cell("timer"), "timer");
    return JsonObject.line("timer", dimension)
        .with("id", Ids.format(timer.whole("id")))
        .with("owner", links.idOf(timer.count("owner")))
        .withParts(timer, "dueTick", "order", "value");
  }

  private JsonObject fields(SavedTable.Cursor row) {
    JsonObject fields = JsonObject.empty();
    for (int column = SavedTable.OWN_COLUMNS; column < row.names.size(); column++) {
      Object cell = row.cell(column);
      fields.with(
          row.names.get(column),
          switch (row.types.get(column)) {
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
