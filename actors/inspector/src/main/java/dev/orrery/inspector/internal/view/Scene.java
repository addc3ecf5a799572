package dev.orrery.inspector.internal.view;

import dev.orrery.inspector.internal.http.Request;
import dev.orrery.inspector.internal.sample.Picture;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.layer.LayerSpec;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.page.ArrayType;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.space.GridDef;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A dimension's entities as points.
 *
 * @param version the same for two answers only if they show the same
 * @param fields those that can be an axis or a colour
 * @param frame null unless the axes are those of a space
 * @param registry all the kinds of a model that has spaces, by number, to give each its colour
 * @param kinds null if the client has seen this version
 */
record Scene(
    String version,
    long tick,
    List<String> fields,
    List<String> layers,
    @Nullable String x,
    @Nullable String y,
    @Nullable Frame frame,
    List<Listed> registry,
    @Nullable List<Points> kinds) {
  private static final int MAX_POINTS = 20_000;

  /** Each point is an id, and then x, y and a colour as floats, all little-endian. */
  private static final int POINT_BYTES = Long.BYTES + 3 * Float.BYTES;

  @SuppressWarnings("ArrayRecordComponent") // It is only ever written out.
  record Points(String kind, int number, int count, byte[] points) {}

  /** The legend has those that are {@code inFrame} even while they have no members. */
  record Listed(String kind, boolean inFrame) {}

  static Scene of(Picture picture, Request request) {
    DimensionState dimension = picture.dimension(request.required("dimension"));
    List<EntityTable> tables = Picture.tablesOf(dimension);
    // The coordinates of spaces come first, so the first space is seen from above.
    List<FieldDef> coordinates =
        Frame.spacesIn(dimension).stream()
            .<FieldDef>flatMap(space -> space.parts().stream())
            .toList();
    List<String> fields =
        Stream.concat(
                coordinates.stream(),
                tables.stream().flatMap(table -> table.kind.fieldDefs().stream()))
            .filter(Scene::isNumeric)
            .map(FieldDef::name)
            .distinct()
            .toList();
    List<String> likely = coordinates.isEmpty() ? fields : fields.subList(0, 2);
    String x =
        request.optional("x").filter(fields::contains).orElseGet(() -> guess(likely, 0, "x"));
    String y =
        request.optional("y").filter(fields::contains).orElseGet(() -> guess(likely, 1, "y", "z"));
    String version = Long.toString(picture.version());
    List<Points> kinds = null;
    if (!request.optional("seen").equals(Optional.of(version))) {
      int[] quotas = quotas(tables);
      String colour = request.optional("colour").orElse(null);
      kinds =
          IntStream.range(0, quotas.length)
              .mapToObj(i -> points(tables.get(i), quotas[i], x, y, colour))
              .toList();
    }
    List<String> layers = dimension.type().layers().stream().map(LayerSpec::name).toList();
    Frame frame = Frame.of(dimension, x, y).orElse(null);
    List<Listed> registry =
        registry(dimension.contents().population.model, frame == null ? null : x);
    return new Scene(version, picture.world().tick(), fields, layers, x, y, frame, registry, kinds);
  }

  private static List<Listed> registry(ModelDef model, @Nullable String coordinate) {
    return IntStream.range(0, model.spaces().isEmpty() ? 0 : model.kindCount())
        .mapToObj(model::kind)
        .map(kind -> new Listed(kind.name(), columnOf(kind, coordinate) != null))
        .toList();
  }

  private static boolean isNumeric(FieldDef field) {
    return field.column().bank() != ArrayType.OBJECT && !field.holdsRefs();
  }

  /** The field with a usual name for an axis, or else the one at that place. */
  private static @Nullable String guess(List<String> fields, int place, String... usual) {
    return Stream.of(usual)
        .flatMap(name -> fields.stream().filter(name::equalsIgnoreCase))
        .findFirst()
        .orElse(fields.isEmpty() ? null : fields.get(Math.min(place, fields.size() - 1)));
  }

  /** Even shares, so that a few players are not lost among a million mobs. */
  private static int[] quotas(List<EntityTable> tables) {
    int[] quotas = new int[tables.size()];
    int points = MAX_POINTS;
    int kinds = tables.size();
    for (int i :
        IntStream.range(0, kinds)
            .boxed()
            .sorted(Comparator.comparingInt(i -> tables.get(i).rows.size()))
            .toList()) {
      quotas[i] = Math.min(tables.get(i).rows.size(), points / kinds--);
      points -= quotas[i];
    }
    return quotas;
  }

  /** It picks by id, so that the same entities show from one tick to the next. */
  private static Points points(
      EntityTable table,
      int quota,
      @Nullable String x,
      @Nullable String y,
      @Nullable String colour) {
    int count = table.rows.size();
    Column across = columnOf(table.kind, x);
    Column up = columnOf(table.kind, y);
    Column shade = columnOf(table.kind, colour);
    boolean isCellX = isOfGrid(table.kind, x);
    boolean isCellY = isOfGrid(table.kind, y);
    ByteBuffer out =
        ByteBuffer.allocate(across == null || up == null ? 0 : quota * POINT_BYTES)
            .order(ByteOrder.LITTLE_ENDIAN);
    long threshold = ((long) quota << Integer.SIZE) / count;
    for (int row = 0; row < count && out.hasRemaining(); row++) {
      long id = table.rows.getLong(KindDef.ID, row);
      if (Hasher.mix(id) >>> Integer.SIZE < threshold) {
        Block block = table.rows.blockOf(row);
        int index = PagedTable.indexOf(row);
        float atX = cell(block, across, index);
        float atY = cell(block, up, index);
        if (isPlaced(atX, isCellX) && isPlaced(atY, isCellY)) {
          out.putLong(id).putFloat(atX).putFloat(atY).putFloat(cell(block, shade, index));
        }
      }
    }
    return new Points(
        table.kind.name(), table.number, count, Arrays.copyOf(out.array(), out.position()));
  }

  private static boolean isOfGrid(KindDef kind, @Nullable String name) {
    return kind.spaces().stream()
        .filter(GridDef.class::isInstance)
        .flatMap(space -> space.parts().stream())
        .anyMatch(part -> part.name().equals(name));
  }

  private static boolean isPlaced(float coordinate, boolean isOfGrid) {
    return isOfGrid ? coordinate >= 0 : !Float.isNaN(coordinate);
  }

  private static @Nullable Column columnOf(KindDef kind, @Nullable String name) {
    return kind.fieldDefs().stream()
        .filter(field -> field.name().equals(name) && isNumeric(field))
        .map(FieldDef::column)
        .findFirst()
        .orElse(null);
  }

  private static float cell(Block block, @Nullable Column column, int index) {
    if (column == null) {
      return Float.NaN;
    }
    return switch (column.bank()) {
      case BOOLEAN -> block.booleans[column.index()][index] ? 1 : 0;
      case INT -> (float) block.ints[column.index()][index];
      case LONG -> (float) block.longs[column.index()][index];
      case FLOAT -> block.floats[column.index()][index];
      case DOUBLE -> (float) block.doubles[column.index()][index];
      case OBJECT -> Float.NaN;
    };
  }
}
