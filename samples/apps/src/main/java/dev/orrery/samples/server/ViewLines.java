package dev.orrery.samples.server;

import dev.orrery.Box;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.Region;
import dev.orrery.ViewSpec;
import dev.orrery.ViewUpdate;
import dev.orrery.ViewedEntity;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;

/** What a player sees, and how the protocol spells it. No value that it shows has a space. */
final class ViewLines {
  private static final int RADIUS = 16;
  private static final List<Field> SHOWN =
      List.of(Point.X, Point.Z, Players.NAME, Players.HEALTH, Items.CARRIED, Trades.OFFER);

  private final StringBuilder text = new StringBuilder();

  private ViewLines() {}

  static ViewSpec around(EntityId player) {
    return ViewSpec.around(player, Point.CELL, RADIUS)
        .fields(SHOWN.toArray(Field[]::new))
        .layers(Walls.LAYER);
  }

  /** The lines of an update that has a dimension. */
  static String of(ViewUpdate update) {
    ViewLines lines = new ViewLines();
    if (update.isFresh()) {
      lines.add("view", update.dimension().orElseThrow());
    }
    update.left().forEach(entity -> lines.add("leave", entity.id()));
    for (ViewedEntity entity : update.entered()) {
      lines.add("enter", entity.id(), entity.kind().name() + values(entity, entity.fields()));
    }
    for (ViewUpdate.Change change : update.changed()) {
      lines.add("change", change.after().id() + values(change.after(), change.fields()));
    }
    lines.addCells(update);
    lines.add("tick", update.tick());
    return lines.text.toString();
  }

  private void addCells(ViewUpdate update) {
    List<Region> regions = update.regions(Walls.LAYER);
    if (!regions.isEmpty()) {
      Box box = update.boxes(Walls.LAYER).get(0);
      add("box", box.minX(), box.minY(), box.maxX(), box.maxY());
    }
    for (Region region : regions) {
      Box box = region.box();
      add("cells", box.minX(), box.minY(), box.width(), HexFormat.of().formatHex(region.toBytes()));
    }
    for (ViewUpdate.CellChange cell : update.cells(Walls.LAYER)) {
      add("cells", cell.x(), cell.y(), 1, HexFormat.of().toHexDigits((byte) cell.value()));
    }
  }

  private static String values(ViewedEntity entity, List<Field> fields) {
    StringBuilder values = new StringBuilder();
    for (Field field : fields) {
      if (SHOWN.contains(field)) {
        values.append(' ').append(field.name()).append('=');
        values.append(Objects.toString(entity.valueOf(field), ""));
      }
    }
    return values.toString();
  }

  private void add(String keyword, Object... words) {
    text.append(keyword);
    for (Object word : words) {
      text.append(' ').append(word);
    }
    text.append('\n');
  }
}
