package dev.orrery.runtime.internal.recording;

import dev.orrery.WorldView;
import dev.orrery.internal.model.Figures.Figure;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.world.WorldState;
import dev.orrery.persistence.internal.table.TableFile;
import dev.orrery.runtime.internal.settings.RecordSettings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row for the world. */
final class WorldRows extends RowSource {
  private final List<Figure<WorldView>> figures;

  WorldRows(ModelDef model, RecordSettings settings) {
    figures = model.figures().ofWorld();
    if (figures.isEmpty()) {
      throw nothingToRecord(settings, "Model.Builder");
    }
  }

  @Override
  List<String> columns() {
    TableFile.Columns columns = new TableFile.Columns("tick");
    figures.forEach(figure -> columns.add("figure", figure.name()));
    return columns.names();
  }

  @Override
  Rows take(WorldState world) {
    long tick = world.finishedTick();
    List<@Nullable Object> row = new ArrayList<>(List.of(tick));
    world.read(
        view ->
            row.addAll(
                figures.stream().map(figure -> reader.valueOf(figure, view, tick)).toList()));
    return new Rows(row.size(), file -> file.add(row));
  }
}
