package dev.orrery.views;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Box;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.Layer;
import dev.orrery.Region;
import dev.orrery.ViewUpdate;
import dev.orrery.ViewedEntity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A client's copy of its view, made of updates alone. It checks that each says only what is new.
 */
final class Mirror {
  Optional<String> dimension = Optional.empty();
  final Map<EntityId, Map<String, Object>> entities = new HashMap<>();
  final Map<List<Integer>, Double> cells = new HashMap<>();

  void apply(ViewUpdate update, Layer layer) {
    if (update.isFresh()) {
      entities.clear();
      cells.clear();
    } else {
      assertThat(update.dimension()).isEqualTo(dimension);
    }
    dimension = update.dimension();
    update.left().forEach(gone -> assertThat(entities.remove(gone.id())).isEqualTo(fieldsOf(gone)));
    update.entered().forEach(come -> assertThat(entities.put(come.id(), fieldsOf(come))).isNull());
    for (ViewUpdate.Change change : update.changed()) {
      Map<String, Object> known = entities.get(change.after().id());
      assertThat(change.fields()).isNotEmpty();
      for (Field field : change.fields()) {
        Object now = change.after().valueOf(field);
        assertThat(known.put(field.name(), now)).isNotEqualTo(now);
      }
    }
    List<Box> boxes = update.boxes(layer);
    cells
        .keySet()
        .removeIf(at -> boxes.stream().noneMatch(b -> b.contains(at.get(0), at.get(1), at.get(2))));
    update.regions(layer).forEach(this::add);
    for (ViewUpdate.CellChange cell : update.cells(layer)) {
      assertThat(cells.put(List.of(cell.x(), cell.y(), cell.z()), cell.value()))
          .isNotNull()
          .isNotEqualTo(cell.value());
    }
  }

  private void add(Region region) {
    Box box = region.box();
    double[] values = region.toDoubles();
    int index = 0;
    for (int z = box.minZ(); z <= box.maxZ(); z++) {
      for (int y = box.minY(); y <= box.maxY(); y++) {
        for (int x = box.minX(); x <= box.maxX(); x++) {
          if (cells.put(List.of(x, y, z), values[index++]) != null) {
            throw new AssertionError("a cell of " + box + " was in view already");
          }
        }
      }
    }
  }

  private static Map<String, Object> fieldsOf(ViewedEntity entity) {
    Map<String, Object> fields = new TreeMap<>(Map.of("kind", entity.kind().name()));
    entity.fields().forEach(field -> fields.put(field.name(), entity.valueOf(field)));
    return fields;
  }
}
