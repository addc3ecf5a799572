package dev.orrery.views;

import dev.orrery.BooleanField;
import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.DimensionView;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.FloatField;
import dev.orrery.IntField;
import dev.orrery.IntLayer;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.ListField;
import dev.orrery.MapField;
import dev.orrery.Model;
import dev.orrery.Query;
import dev.orrery.RandomStream;
import dev.orrery.RefField;
import dev.orrery.ValueField;
import dev.orrery.WorldView;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Space;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Two dimensions in which everything that a view can show changes at random, and the naive answer
 * to what a view shows.
 */
final class Fair {
  static final int SIDE = 60;
  static final List<String> DIMENSIONS = List.of("east", "west");
  static final IntLayer GROUND = Layer.ofInts("ground", new Box(-200, -200, 0, 200, 200, 2));
  static final IntField MOOD = Field.ofInt("mood");
  static final IntField SECRET = Field.ofInt("secret");
  static final BooleanField AWAKE = Field.ofBoolean("awake");
  static final FloatField SIZE = Field.ofFloat("size");
  static final RefField FRIEND = Field.ofRef("friend");
  static final ValueField<String> NAME = Field.ofValue("name", String.class);
  static final ListField<Integer> BAG = Field.ofList("bag", Integer.class);
  static final ListField<Entity> KIN = Field.ofRefList("kin");
  static final MapField<String, Integer> GOODS = Field.ofMap("goods", String.class, Integer.class);
  static final Field[] SHOWN = {MOOD, AWAKE, SIZE, FRIEND, NAME, BAG, KIN, GOODS};

  enum Shape {
    GRID(Space.grid("site", SIDE, SIDE), false),
    TORUS(Space.grid("site", SIDE, SIDE).wrapping(), true),
    UNBOUNDED(Space.unboundedGrid("site"), false),
    PLANE(Space.continuous("site", SIDE, SIDE).wrapping(), true),
    CUBE(Space.continuous("site", SIDE, SIDE, SIDE).startingAt(-20, -30, -9), false);

    final Space space;
    final boolean wraps;

    Shape(Space space, boolean wraps) {
      this.space = space;
      this.wraps = wraps;
    }
  }

  final Shape shape;
  final Kind player;
  final Kind guest;
  final Kind ghost;

  Fair(Shape shape) {
    this.shape = shape;
    player = Kind.of("player", shape.space, MOOD, SECRET, NAME, BAG, GOODS);
    guest = Kind.of("guest", shape.space, MOOD, SECRET, AWAKE, SIZE, FRIEND, KIN);
    ghost = Kind.of("ghost", shape.space, MOOD, SECRET);
  }

  Model model() {
    Model.Builder model = Model.builder().kinds(player, guest, ghost).addressable(player);
    DIMENSIONS.forEach(name -> model.dimension(name, this::describe));
    return model.build();
  }

  private void describe(DimensionBuilder d) {
    d.layers(GROUND).onCreate(this::create);
    if (shape == Shape.UNBOUNDED) {
      GridSpace grid = (GridSpace) shape.space;
      d.zones(grid, 16, 1)
          .keepers(player, 8)
          .onTick(dim -> dim.all(guest).forEach(it -> stepInZone(grid, it)))
          .oncePerTick(this::tick);
    } else {
      d.onTick(this::tick);
    }
  }

  private static void stepInZone(GridSpace grid, Entity guest) {
    if (grid.isPlaced(guest)) {
      grid.moveBy(guest, guest.get(MOOD) % 3 - 1, 0);
    }
  }

  private void create(Dimension dim) {
    RandomStream random = dim.random("create");
    for (int i = 0; i < 150; i++) {
      place(dim.spawn(i < 4 ? player : i < 130 ? guest : ghost), random);
    }
  }

  private void place(Entity entity, RandomStream random) {
    int from = shape == Shape.UNBOUNDED ? -SIDE / 2 : 0;
    if (shape.space instanceof GridSpace grid) {
      grid.moveTo(entity, from + random.nextInt(SIDE), from + random.nextInt(SIDE));
    } else {
      ((ContinuousSpace) shape.space).moveToRandom(entity, random);
    }
  }

  private void tick(Dimension dim) {
    RandomStream random = dim.random("tick");
    List<Entity> all = List.copyOf(dim.all(Query.EVERYTHING));
    for (int i = 0; i < 30; i++) {
      Entity one = all.get(random.nextInt(all.size()));
      Entity other = all.get(random.nextInt(all.size()));
      if (one.isAlive() && other.isAlive()) {
        change(dim, one, other, random);
      }
      dim.layer(GROUND).set(random.nextInt(-9, SIDE), random.nextInt(-9, SIDE), i % 3, i % 4);
    }
    for (Entity each : dim.all(player)) {
      int roll = random.nextInt(20);
      if (roll == 0 && each.mount() == null) {
        each.teleportTo(DIMENSIONS.get(random.nextInt(2)));
      } else if (roll < 10) {
        stroll(each, random);
      } else if (roll < 14) {
        each.get(BAG).add(roll);
        each.get(GOODS).merge("ware " + roll, 1, Integer::sum);
        each.set(NAME, roll == 10 ? null : "name " + roll);
      }
    }
    if (dim.tick() % 17 == 0) {
      dim.layer(GROUND).drop(GROUND.bounds());
    }
  }

  private void stroll(Entity entity, RandomStream random) {
    double[] at = positionOf(entity);
    if (at == null || shape == Shape.CUBE) {
      place(entity, random);
    } else if (shape.space instanceof GridSpace grid) {
      grid.moveTo(
          entity, Math.floorMod((int) at[0] - 2, SIDE), Math.floorMod((int) at[1] + 1, SIDE));
    } else {
      ((ContinuousSpace) shape.space).moveBy(entity, -1.7, 0.9);
    }
  }

  private void change(Dimension dim, Entity one, Entity other, RandomStream random) {
    boolean isGuest = one.kind().equals(guest);
    switch (random.nextInt(10)) {
      case 0 -> one.set(MOOD, random.nextInt(3));
      case 1 -> one.add(SECRET, 1);
      case 2 -> place(dim.spawn(guest), random);
      case 3 -> {
        if (isGuest) {
          one.remove();
        }
      }
      case 4 -> {
        if (!one.kind().equals(player)) {
          one.changeKind(isGuest ? ghost : guest);
        }
      }
      case 5 -> {
        if (isGuest) {
          one.set(FRIEND, other);
          one.get(KIN).add(other);
          one.set(AWAKE, !one.get(AWAKE));
          one.add(SIZE, 0.5f);
        }
      }
      case 6 -> unplace(one, other);
      default -> stroll(one, random);
    }
  }

  private void unplace(Entity one, Entity other) {
    if (shape.space instanceof GridSpace grid) {
      grid.unplace(one);
    } else {
      ((ContinuousSpace) shape.space).unplace(one);
    }
    if (one.kind().equals(player) && other.kind().equals(ghost)) {
      one.attachTo(other);
    }
  }

  private List<Field> axes() {
    if (shape.space instanceof GridSpace grid) {
      return List.of(grid.x(), grid.y());
    }
    ContinuousSpace space = (ContinuousSpace) shape.space;
    List<DoubleField> axes = new ArrayList<>(List.of(space.x(), space.y()));
    if (shape == Shape.CUBE) {
      axes.add(space.z());
    }
    return List.copyOf(axes);
  }

  private double[] positionOf(Entity entity) {
    boolean isPlaced =
        shape.space instanceof GridSpace grid
            ? grid.isPlaced(entity)
            : ((ContinuousSpace) shape.space).isPlaced(entity);
    return isPlaced
        ? axes().stream()
            .mapToDouble(axis -> ((Number) entity.valueOf(axis)).doubleValue())
            .toArray()
        : null;
  }

  /** What a view around a player should show. */
  Mirror around(WorldView world, EntityId id, int radius) {
    Mirror expected = new Mirror();
    DimensionView dim = world.dimension(world.locate(id).orElseThrow());
    Entity anchor = dim.find(id).orElseThrow();
    double[] centre =
        positionOf(positionOf(anchor) == null && anchor.mount() != null ? anchor.mount() : anchor);
    if (centre != null) {
      fill(
          expected,
          dim,
          (axis, from, to) -> axis >= centre.length || isNear(centre[axis], radius, from, to));
    }
    return expected;
  }

  /** What a view of a box should show. */
  Mirror in(WorldView world, String dimension, Box box) {
    Mirror expected = new Mirror();
    int[][] ends = {{box.minX(), box.maxX()}, {box.minY(), box.maxY()}, {box.minZ(), box.maxZ()}};
    fill(
        expected,
        world.dimension(dimension),
        (axis, from, to) -> to >= ends[axis][0] && from < ends[axis][1] + 1);
    return expected;
  }

  private interface Test {
    boolean meets(int axis, double from, double to);
  }

  private boolean isNear(double centre, int radius, double from, double to) {
    if (shape.wraps && (from < 0 || from >= SIDE)) {
      return false;
    }
    for (int shift = shape.wraps ? -SIDE : 0; shift <= (shape.wraps ? SIDE : 0); shift += SIDE) {
      if (to >= centre - radius + shift && from <= centre + radius + shift) {
        return true;
      }
    }
    return false;
  }

  private void fill(Mirror expected, DimensionView dim, Test test) {
    expected.dimension = Optional.of(dim.name());
    for (Entity entity : dim.all(Query.EVERYTHING)) {
      double[] at = positionOf(entity);
      boolean isSeen = at != null && !entity.kind().equals(ghost);
      for (int axis = 0; isSeen && axis < at.length; axis++) {
        isSeen = test.meets(axis, at[axis], at[axis]);
      }
      if (isSeen) {
        expected.entities.put(entity.id(), fieldsOf(entity));
      }
    }
    for (int x = -SIDE; x < 2 * SIDE; x++) {
      for (int y = -SIDE; y < 2 * SIDE && test.meets(0, x, x + 0.999_999); y++) {
        for (int z = 0; z < 3 && test.meets(1, y, y + 0.999_999); z++) {
          if (test.meets(2, z, z + 0.999_999)) {
            expected.cells.put(List.of(x, y, z), (double) dim.layer(GROUND).get(x, y, z));
          }
        }
      }
    }
  }

  private Map<String, Object> fieldsOf(Entity entity) {
    Map<String, Object> fields = new TreeMap<>(Map.of("kind", entity.kind().name()));
    axes().forEach(axis -> fields.put(axis.name(), entity.valueOf(axis)));
    for (Field field : SHOWN) {
      if (entity.has(field)) {
        fields.put(field.name(), plain(entity.valueOf(field)));
      }
    }
    return fields;
  }

  private static Object plain(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(Fair::plain).toList();
    } else if (value instanceof Map<?, ?> map) {
      return new HashMap<>(map);
    }
    return value instanceof Entity entity ? entity.id() : value;
  }
}
