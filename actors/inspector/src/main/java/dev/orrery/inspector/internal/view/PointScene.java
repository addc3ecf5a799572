package dev.orrery.inspector.internal.view;

import dev.orrery.BooleanField;
import dev.orrery.DimensionView;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.FloatField;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.LongField;
import dev.orrery.inspector.internal.http.Request;
import dev.orrery.inspector.internal.sample.Pictures;
import dev.orrery.inspector.internal.sample.Pictures.Picture;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.inspect.Inspection;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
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
record PointScene(
    String version,
    long tick,
    List<String> fields,
    List<String> layers,
    boolean hasZones,
    @Nullable String x,
    @Nullable String y,
    @Nullable SpaceFrame frame,
    List<Listed> registry,
    @Nullable List<Points> kinds) {
  private static final int MAX_POINTS = 20_000;

  /**
   * Each point is an id, and then x, y and a colour as floats, all little-endian. In the frame of
   * an unbounded grid x and y are ints, since a float cannot tell its far cells apart. In any other
   * frame they count from its least corner, for the same reason.
   */
  private static final int POINT_BYTES = Long.BYTES + 3 * Float.BYTES;

  @SuppressWarnings("ArrayRecordComponent") // It is only ever written out.
  record Points(String kind, int number, int count, byte[] points) {}

  /** The legend has those that are {@code inFrame} even while they have no members. */
  record Listed(String kind, boolean inFrame) {}

  /**
   * The numeric fields on view, by name. Any of them may be null, or be one that a kind lacks.
   *
   * @param unplaced what each coordinate of a grid holds for an entity that is in no cell
   */
  private record Axes(
      @Nullable String x,
      @Nullable String y,
      @Nullable String colour,
      Map<String, Integer> unplaced,
      @Nullable SpaceFrame frame) {}

  static PointScene of(Pictures pictures, Request request) {
    Picture picture = pictures.world();
    DimensionView dimension = picture.dimension(request.required("dimension"));
    Inspection world = picture.inspection();
    List<Kind> present = picture.kindsIn(dimension);
    List<Inspection.SpaceShape> spaces = world.spacesOf(dimension.name());
    // The coordinates of spaces come first, so the first space is seen from above.
    List<String> fields =
        Stream.concat(
                coordinatesOf(spaces.stream()),
                present.stream().flatMap(PointScene::numericFieldsOf).map(Field::name))
            .distinct()
            .toList();
    List<String> likely = spaces.isEmpty() ? fields : fields.subList(0, 2);
    String x =
        request.optional("x").filter(fields::contains).orElseGet(() -> guess(likely, 0, "x"));
    String y =
        request.optional("y").filter(fields::contains).orElseGet(() -> guess(likely, 1, "y", "z"));
    String version = Long.toString(picture.version());
    SpaceFrame frame = SpaceFrame.of(spaces, x, y).orElse(null);
    List<Points> kinds = null;
    if (!request.optional("seen").equals(Optional.of(version))) {
      int[] quotas = quotas(present.stream().mapToInt(dimension::count).toArray());
      String colour = request.optional("colour").orElse(null);
      Axes axes = new Axes(x, y, colour, unplacedIn(spaces), frame);
      kinds = new ArrayList<>();
      for (Kind kind : present) {
        byte[] points = points(dimension, kind, quotas[kinds.size()], axes);
        kinds.add(
            new Points(kind.name(), world.kinds().indexOf(kind), dimension.count(kind), points));
      }
    }
    List<String> layers =
        pictures.canShowLayers(picture, dimension.name())
            ? world.layersOf(dimension.name())
            : List.of();
    List<Listed> registry =
        (world.hasSpaces() ? world.kinds() : List.<Kind>of())
            .stream()
                .map(kind -> new Listed(kind.name(), frame != null && fieldOf(kind, x) != null))
                .toList();
    boolean hasZones = world.hasZones(dimension.name());
    return new PointScene(
        version, picture.world().tick(), fields, layers, hasZones, x, y, frame, registry, kinds);
  }

  private static Map<String, Integer> unplacedIn(List<Inspection.SpaceShape> spaces) {
    Map<String, Integer> unplaced = new HashMap<>();
    for (Inspection.SpaceShape space : spaces) {
      if (space.grid()) {
        int nowhere = space.isUnbounded() ? Integer.MIN_VALUE : -1;
        space.coordinates().forEach(name -> unplaced.put(name, nowhere));
      }
    }
    return unplaced;
  }

  private static Stream<String> coordinatesOf(Stream<Inspection.SpaceShape> spaces) {
    return spaces.flatMap(space -> space.coordinates().stream());
  }

  private static Stream<Field> numericFieldsOf(Kind kind) {
    return kind.fields().stream()
        .filter(
            field ->
                field instanceof BooleanField
                    || field instanceof IntField
                    || field instanceof LongField
                    || field instanceof FloatField
                    || field instanceof DoubleField);
  }

  /** The field with a usual name for an axis, or else the one at that place. */
  private static @Nullable String guess(List<String> fields, int place, String... usual) {
    return Stream.of(usual)
        .flatMap(name -> fields.stream().filter(name::equalsIgnoreCase))
        .findFirst()
        .orElse(fields.isEmpty() ? null : fields.get(Math.min(place, fields.size() - 1)));
  }

  /** Even shares, so that a few players are not lost among a million mobs. */
  private static int[] quotas(int[] counts) {
    int[] quotas = new int[counts.length];
    int points = MAX_POINTS;
    int kinds = counts.length;
    for (int i :
        IntStream.range(0, kinds)
            .boxed()
            .sorted(Comparator.comparingInt(i -> counts[i]))
            .toList()) {
      quotas[i] = Math.min(counts[i], points / kinds--);
      points -= quotas[i];
    }
    return quotas;
  }

  /** It picks by id, so that the same entities show from one tick to the next. */
  private static byte[] points(DimensionView dimension, Kind kind, int quota, Axes axes) {
    Field across = fieldOf(kind, axes.x);
    Field up = fieldOf(kind, axes.y);
    Field shade = fieldOf(kind, axes.colour);
    if (across == null || up == null) {
      return new byte[0];
    }
    SpaceFrame frame = axes.frame;
    ByteBuffer out = ByteBuffer.allocate(quota * POINT_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    long threshold = ((long) quota << Integer.SIZE) / dimension.count(kind);
    for (Iterator<Entity> all = dimension.all(kind).iterator();
        all.hasNext() && out.hasRemaining(); ) {
      Entity entity = all.next();
      long id = entity.id().value();
      if (Hasher.mix(id) >>> Integer.SIZE < threshold
          && isPlaced(entity, across, axes)
          && isPlaced(entity, up, axes)) {
        out.putLong(id);
        if (frame != null && frame.unbounded()) {
          out.putInt(entity.get((IntField) across)).putInt(entity.get((IntField) up));
        } else {
          out.putFloat((float) (numberOf(entity, across) - (frame == null ? 0 : frame.minX())));
          out.putFloat((float) (numberOf(entity, up) - (frame == null ? 0 : frame.minY())));
        }
        out.putFloat(
            shade != null && isPlaced(entity, shade, axes)
                ? (float) numberOf(entity, shade)
                : Float.NaN);
      }
    }
    return Arrays.copyOf(out.array(), out.position());
  }

  private static boolean isPlaced(Entity entity, Field coordinate, Axes axes) {
    double at = numberOf(entity, coordinate);
    Integer unplaced = axes.unplaced.get(coordinate.name());
    return unplaced != null ? at > unplaced : !Double.isNaN(at);
  }

  private static @Nullable Field fieldOf(Kind kind, @Nullable String name) {
    return numericFieldsOf(kind)
        .filter(field -> field.name().equals(name))
        .findFirst()
        .orElse(null);
  }

  private static double numberOf(Entity entity, Field numeric) {
    Object value = entity.valueOf(numeric);
    return value instanceof Number number
        ? number.doubleValue()
        : Boolean.TRUE.equals(value) ? 1 : 0;
  }
}
