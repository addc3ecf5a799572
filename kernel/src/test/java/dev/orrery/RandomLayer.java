package dev.orrery;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A layer that a seed picks, and random edits to it.
 *
 * @param anchors the few cells around which all edits lie, so that they meet
 */
record RandomLayer(Type type, Layer layer, double blank, List<Cell> anchors) {
  private static final int MIN = Integer.MIN_VALUE;
  private static final int MAX = Integer.MAX_VALUE;

  static final List<Box> SHAPES =
      List.of(
          Box.sized(1, 1),
          Box.sized(300, 200),
          Box.sized(40, 33, 70),
          Box.sized(70_000, 1),
          Box.sized(1, 2, 70_000),
          Box.at(-137, 1001, 515, 259),
          Box.at(-77, -300, 5, 400, 400, 1),
          Box.at(MAX - 40, MIN, -9, 41, 35, 50),
          new Box(MIN, -64, MIN, MAX, 319, MAX),
          new Box(-3, MIN, 0, MAX, 7, 0),
          Box.PLANE,
          Box.SPACE);

  enum Type {
    BYTE(0, 1, -1, Byte.MIN_VALUE, Byte.MAX_VALUE),
    SHORT(0, 1, -1, Short.MIN_VALUE, Short.MAX_VALUE),
    INT(0, 1, -1, MIN, MAX),
    FLOAT(0, -0.0, Double.NaN, 0.1f, Float.MIN_VALUE, Double.NEGATIVE_INFINITY),
    DOUBLE(0, -0.0, Double.NaN, 0.1, Double.MIN_VALUE, Double.MAX_VALUE);

    @SuppressWarnings("ImmutableEnumChecker") // The list is immutable.
    final List<Double> values;

    Type(double... values) {
      this.values = Arrays.stream(values).boxed().toList();
    }
  }

  record Cell(int x, int y, int z) {
    /** The cells of a box, in the order of a region's array. */
    static List<Cell> allIn(Box box) {
      List<Cell> cells = new ArrayList<>();
      for (long z = box.minZ(); z <= box.maxZ(); z++) {
        for (long y = box.minY(); y <= box.maxY(); y++) {
          for (long x = box.minX(); x <= box.maxX(); x++) {
            cells.add(new Cell((int) x, (int) y, (int) z));
          }
        }
      }
      return cells;
    }

    boolean isIn(Box box) {
      return box.contains(x, y, z);
    }
  }

  /** Gives a box these values, as one region or cell by cell. With no values it drops the box. */
  record Edit(Box box, List<Double> values, boolean byCell) {}

  /** Seeds in a row go through every type in every shape. */
  static RandomLayer of(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Type type = Type.values()[Math.floorMod(seed, Type.values().length)];
    Box bounds = SHAPES.get(Math.floorMod(seed / Type.values().length, SHAPES.size()));
    double blank = among(type.values, random);
    Layer layer =
        switch (type) {
          case BYTE -> Layer.ofBytes("cells", bounds).withBlank((int) blank);
          case SHORT -> Layer.ofShorts("cells", bounds).withBlank((int) blank);
          case INT -> Layer.ofInts("cells", bounds).withBlank((int) blank);
          case FLOAT -> Layer.ofFloats("cells", bounds).withBlank(blank);
          case DOUBLE -> Layer.ofDoubles("cells", bounds).withBlank(blank);
        };
    Supplier<Cell> anchor =
        () ->
            new Cell(
                edge(bounds.minX(), bounds.maxX(), random),
                edge(bounds.minY(), bounds.maxY(), random),
                edge(bounds.minZ(), bounds.maxZ(), random));
    return new RandomLayer(type, layer, blank, Stream.generate(anchor).limit(3).toList());
  }

  static <T> T among(List<T> choices, SplittableRandom random) {
    return choices.get(random.nextInt(choices.size()));
  }

  boolean isBlank(double value) {
    return Double.compare(value, blank) == 0;
  }

  List<Edit> edits(long key) {
    SplittableRandom random = new SplittableRandom(key);
    return Stream.generate(() -> edit(random)).limit(random.nextInt(1, 6)).toList();
  }

  /** A small box near an anchor. Now and then it is long enough to cross a whole page. */
  Box box(SplittableRandom random) {
    Cell at = among(anchors, random);
    int longAxis = random.nextInt(24);
    int[] low = {at.x(), at.y(), at.z()};
    int[] high = low.clone();
    for (int axis = 0; axis < low.length; axis++) {
      long start = (long) low[axis] + random.nextInt(-3, 2);
      low[axis] = clamp(start, axis);
      high[axis] = clamp(start + random.nextInt(axis == longAxis ? 300 : 4), axis);
    }
    return new Box(low[0], low[1], low[2], high[0], high[1], high[2]);
  }

  /** All of the layer that lies above or below a corner of some box. */
  Box vastBox(SplittableRandom random) {
    Box all = layer.bounds();
    Box near = box(random);
    return among(
        List.of(
            all,
            new Box(near.minX(), near.minY(), near.minZ(), all.maxX(), all.maxY(), all.maxZ()),
            new Box(all.minX(), all.minY(), all.minZ(), near.maxX(), near.maxY(), near.maxZ())),
        random);
  }

  Grid grid(DimensionView dim) {
    return layer instanceof IntLayer ints ? dim.layer(ints) : dim.layer((DoubleLayer) layer);
  }

  double get(DimensionView dim, Cell at) {
    return layer instanceof IntLayer ints
        ? dim.layer(ints).get(at.x(), at.y(), at.z())
        : dim.layer((DoubleLayer) layer).get(at.x(), at.y(), at.z());
  }

  void set(Dimension dim, Cell at, double value) {
    if (layer instanceof IntLayer ints) {
      dim.layer(ints).set(at.x(), at.y(), at.z(), (int) value);
    } else {
      dim.layer((DoubleLayer) layer).set(at.x(), at.y(), at.z(), value);
    }
  }

  void apply(Dimension dim, Edit edit) {
    if (edit.values().isEmpty()) {
      grid(dim).drop(edit.box());
    } else if (edit.byCell()) {
      Iterator<Double> values = edit.values().iterator();
      Cell.allIn(edit.box()).forEach(cell -> set(dim, cell, values.next()));
    } else {
      grid(dim).write(region(edit.box(), edit.values()));
    }
  }

  Region region(Box box, List<Double> values) {
    double[] doubles = values.stream().mapToDouble(value -> value).toArray();
    byte[] bytes = new byte[doubles.length];
    short[] shorts = new short[doubles.length];
    float[] floats = new float[doubles.length];
    for (int i = 0; i < doubles.length; i++) {
      bytes[i] = (byte) doubles[i];
      shorts[i] = (short) doubles[i];
      floats[i] = (float) doubles[i];
    }
    return switch (type) {
      case BYTE -> Region.of(box, bytes);
      case SHORT -> Region.of(box, shorts);
      case INT -> Region.of(box, values.stream().mapToInt(Double::intValue).toArray());
      case FLOAT -> Region.of(box, floats);
      case DOUBLE -> Region.of(box, doubles);
    };
  }

  private Edit edit(SplittableRandom random) {
    if (random.nextInt(5) == 0) {
      return new Edit(random.nextInt(4) == 0 ? vastBox(random) : box(random), List.of(), false);
    }
    Box box = box(random);
    // One value throughout fills a box, or makes it blank without a drop.
    List<Double> palette = random.nextBoolean() ? type.values : List.of(among(type.values, random));
    List<Double> values = Cell.allIn(box).stream().map(cell -> among(palette, random)).toList();
    return new Edit(box, values, random.nextBoolean());
  }

  private int clamp(long position, int axis) {
    Box all = layer.bounds();
    int[] min = {all.minX(), all.minY(), all.minZ()};
    int[] max = {all.maxX(), all.maxY(), all.maxZ()};
    return (int) Math.max(min[axis], Math.min(max[axis], position));
  }

  /** An end of an axis, 0, or where pages may meet: a power of 2 from its start. */
  private static int edge(int min, int max, SplittableRandom random) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros((long) max - min);
    long step = 1L << Math.max(0, bits - 1 - random.nextInt(Math.max(1, bits - 4)));
    long position = among(List.of((long) min, (long) max, 0L, min + step, min + step), random);
    return (int) Math.max(min, Math.min(max, position));
  }
}
