package dev.orrery.runtime.internal.recording;

import dev.orrery.DimensionView;
import dev.orrery.internal.model.Figures;
import dev.orrery.internal.model.Figures.Figure;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.world.WorldState;
import dev.orrery.persistence.internal.table.TableFile;
import dev.orrery.runtime.internal.settings.RecordSettings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One row for each dimension whose type has figures. */
final class DimensionRows extends RowSource {
  private final Figures figures;
  private final List<String> names;
  private final Map<String, List<Figure<DimensionView>>> byType = new HashMap<>();

  DimensionRows(ModelDef model, RecordSettings settings) {
    figures = model.figures();
    names = figures.namesOfDimensions();
    if (names.isEmpty()) {
      throw nothingToRecord(settings, "DimensionBuilder");
    }
  }

  @Override
  List<String> columns() {
    TableFile.Columns columns = new TableFile.Columns("tick", "dimension");
    names.forEach(name -> columns.add("figure", name));
    return columns.names();
  }

  @Override
  Rows take(WorldState world) {
    List<List<@Nullable Object>> rows =
        world.read(
            view ->
                view.dimensions().stream()
                    .filter(each -> !figuresOf(each).isEmpty())
                    .map(this::rowOf)
                    .toList());
    return new Rows(rows.size() * (names.size() + 2L), file -> rows.forEach(file::add));
  }

  private List<Figure<DimensionView>> figuresOf(DimensionView dimension) {
    return byType.computeIfAbsent(dimension.type(), figures::ofType);
  }

  private List<@Nullable Object> rowOf(DimensionView dimension) {
    List<@Nullable Object> row = new ArrayList<>(List.of(dimension.tick(), dimension.name()));
    row.addAll(Collections.nCopies(names.size(), null));
    for (Figure<DimensionView> figure : figuresOf(dimension)) {
      row.set(
          2 + names.indexOf(figure.name()), reader.valueOf(figure, dimension, dimension.tick()));
    }
    return row;
  }
}
