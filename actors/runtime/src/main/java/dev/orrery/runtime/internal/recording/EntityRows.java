package dev.orrery.runtime.internal.recording;

import dev.orrery.BooleanField;
import dev.orrery.DimensionView;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.FloatField;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.ListField;
import dev.orrery.LongField;
import dev.orrery.MapField;
import dev.orrery.Query;
import dev.orrery.RefField;
import dev.orrery.ValueField;
import dev.orrery.WorldView;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.model.Figures;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.world.WorldState;
import dev.orrery.persistence.internal.table.TableFile;
import dev.orrery.runtime.internal.settings.RecordSettings;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One row for each entity. The tick gives only a snapshot, which the writing thread goes through.
 */
final class EntityRows extends RowSource {
  private static final Set<Class<?>> SIMPLE_VALUES =
      Set.of(
          String.class,
          Boolean.class,
          Character.class,
          Byte.class,
          Short.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class,
          UUID.class,
          BigDecimal.class,
          Instant.class,
          Duration.class,
          EntityId.class);

  private static final long CELLS_OF_AN_ENTITY = 8;
  private static final long CELLS_OF_A_DIMENSION = 256;

  private final List<Kind> kinds;
  private final List<Column> recorded;

  /** A column, and the kinds that have a cell in it. */
  private record Column(
      String prefix,
      String name,
      List<Kind> kinds,
      BiFunction<DimensionView, Entity, @Nullable Object> cell) {}

  EntityRows(ModelDef model, RecordSettings settings) {
    super("tick", "dimension", "id", "kind");
    kinds = pick(model.kinds(), Kind::name, settings.kinds(), "kinds", "kind");
    List<Column> all = new ArrayList<>();
    kinds.stream()
        .flatMap(kind -> kind.fields().stream())
        .distinct()
        .filter(EntityRows::fitsACell)
        .forEach(
            field ->
                all.add(
                    new Column(
                        "field",
                        field.name(),
                        among(model, Query.having(field)),
                        cellOf(field, model))));
    for (Figures.Scoped<Query, Figures.Resident> each : model.figures().ofEntities()) {
      all.add(
          new Column(
              "figure",
              each.figure().name(),
              among(model, each.scope()),
              (dimension, entity) ->
                  reader.valueOf(
                      each.figure(), new Figures.Resident(dimension, entity), dimension.tick())));
    }
    all.removeIf(column -> column.kinds.isEmpty());
    recorded = pick(all, Column::name, settings.columns(), "columns", "figure or simple field");
    recorded.forEach(column -> columns.add(column.prefix, column.name));
  }

  private List<Kind> among(ModelDef model, Query query) {
    return Arrays.stream(model.matching(query))
        .<Kind>mapToObj(model::kind)
        .filter(kinds::contains)
        .toList();
  }

  private static <T> List<T> pick(
      List<T> all, Function<T, String> nameOf, List<String> wanted, String setting, String what) {
    List<String> known = all.stream().map(nameOf).toList();
    for (String name : wanted) {
      if (!known.contains(name)) {
        throw new IllegalArgumentException(
            RecordSettings.Subject.ENTITIES.key(setting)
                + ": "
                + Names.thereIsNo(what, name, known));
      }
    }
    return wanted.isEmpty()
        ? all
        : wanted.stream()
            .distinct()
            .flatMap(name -> all.stream().filter(each -> nameOf.apply(each).equals(name)))
            .toList();
  }

  private static boolean fitsACell(Field field) {
    return field instanceof FieldDef.OfValue<?> value
        ? SIMPLE_VALUES.contains(value.type()) || value.type().isEnum()
        : !(field instanceof ListField || field instanceof MapField);
  }

  /** The coordinates of an unplaced entity are at their initial values, which mean no place. */
  private static BiFunction<DimensionView, Entity, @Nullable Object> cellOf(
      Field field, ModelDef model) {
    Object unplaced = model.unplacedValueOf(field);
    if (unplaced == null) {
      return (dimension, entity) -> read(entity, field);
    }
    return (dimension, entity) -> {
      Object coordinate = read(entity, field);
      return Objects.equals(coordinate, unplaced) ? null : coordinate;
    };
  }

  private static @Nullable Object read(Entity entity, Field field) {
    if (field instanceof BooleanField flag) {
      return entity.get(flag);
    } else if (field instanceof IntField number) {
      return entity.get(number);
    } else if (field instanceof LongField number) {
      return entity.get(number);
    } else if (field instanceof FloatField number) {
      return entity.get(number);
    } else if (field instanceof DoubleField number) {
      return entity.get(number);
    } else if (field instanceof RefField reference) {
      Entity target = entity.get(reference);
      return target == null ? null : target.id();
    }
    return entity.get((ValueField<?>) field);
  }

  @Override
  Rows take(WorldState world) {
    // Only a figure can read a layer, whose pages a snapshot would make the next tick copy.
    boolean withLayers = recorded.stream().anyMatch(column -> column.prefix.equals("figure"));
    WorldView view = withLayers ? world.pictureWithLayers() : world.picture();
    // It may keep a copy of all entities alive, however few are recorded.
    long cells =
        CELLS_OF_AN_ENTITY * view.count(Query.EVERYTHING)
            + CELLS_OF_A_DIMENSION * view.dimensions().size();
    long least = Recordings.QUEUE_CELLS / (withLayers ? 64 : 1024);
    return new Rows(
        Math.min(Math.max(cells, least), Recordings.QUEUE_CELLS / 4), file -> write(view, file));
  }

  private void write(WorldView view, TableFile file) {
    Long tick = view.tick();
    List<@Nullable Object> row = new ArrayList<>();
    for (DimensionView dimension : view.dimensions()) {
      for (Kind kind : kinds) {
        List<Boolean> has = recorded.stream().map(column -> column.kinds.contains(kind)).toList();
        for (Entity entity : dimension.all(kind)) {
          row.clear();
          Collections.addAll(row, tick, dimension.name(), entity.id(), kind.name());
          for (int i = 0; i < recorded.size(); i++) {
            row.add(has.get(i) ? recorded.get(i).cell.apply(dimension, entity) : null);
          }
          file.add(row);
        }
      }
    }
  }
}
