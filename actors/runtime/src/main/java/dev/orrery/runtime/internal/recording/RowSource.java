package dev.orrery.runtime.internal.recording;

import dev.orrery.DimensionView;
import dev.orrery.WorldView;
import dev.orrery.internal.model.Figures;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.world.WorldState;
import dev.orrery.persistence.internal.table.TableFile;
import dev.orrery.runtime.internal.settings.RecordSettings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The columns and rows of one recording. */
abstract class RowSource {
  final FigureReader reader = new FigureReader();
  final TableFile.Columns columns;

  /**
   * The rows of one tick, which any thread may write.
   *
   * @param cells how much of the queue they take up
   */
  record Rows(long cells, Consumer<TableFile> writer) {}

  RowSource(String... builtIn) {
    columns = new TableFile.Columns(builtIn);
  }

  static RowSource of(ModelDef model, RecordSettings settings) {
    return switch (settings.subject()) {
      case WORLD -> new WorldRows(model, settings);
      case DIMENSIONS -> new DimensionRows(model, settings);
      case ENTITIES -> new EntityRows(model, settings);
    };
  }

  /** Takes the rows of the tick that has just ended, at a boundary. */
  abstract Rows take(WorldState world);

  private static IllegalArgumentException nothingToRecord(RecordSettings settings, String where) {
    return new IllegalArgumentException(
        "%s is set, but the model has no such figures; add some with figure(...) of %s"
            .formatted(settings.subject().key("file"), where));
  }

  /** One row for the world. */
  private static final class WorldRows extends RowSource {
    private final List<Figures.Figure<WorldView>> figures;

    WorldRows(ModelDef model, RecordSettings settings) {
      super("tick");
      figures = model.figures().ofWorld();
      if (figures.isEmpty()) {
        throw nothingToRecord(settings, "Model.Builder");
      }
      figures.forEach(figure -> columns.add("figure", figure.name()));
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

  /** One row for each dimension whose type has figures. */
  private static final class DimensionRows extends RowSource {
    private final Figures figures;
    private final List<String> names;
    private final Map<String, List<Figures.Figure<DimensionView>>> byType = new HashMap<>();

    DimensionRows(ModelDef model, RecordSettings settings) {
      super("tick", "dimension");
      figures = model.figures();
      names = figures.namesOfDimensions();
      if (names.isEmpty()) {
        throw nothingToRecord(settings, "DimensionBuilder");
      }
      names.forEach(name -> columns.add("figure", name));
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

    private List<Figures.Figure<DimensionView>> figuresOf(DimensionView dimension) {
      return byType.computeIfAbsent(dimension.type(), figures::ofType);
    }

    private List<@Nullable Object> rowOf(DimensionView dimension) {
      List<@Nullable Object> row = new ArrayList<>(List.of(dimension.tick(), dimension.name()));
      row.addAll(Collections.nCopies(names.size(), null));
      for (Figures.Figure<DimensionView> figure : figuresOf(dimension)) {
        row.set(
            2 + names.indexOf(figure.name()), reader.valueOf(figure, dimension, dimension.tick()));
      }
      return row;
    }
  }
}
