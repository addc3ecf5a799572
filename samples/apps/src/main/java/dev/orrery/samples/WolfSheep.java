package dev.orrery.samples;

import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.DimensionView;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.IntGrid;
import dev.orrery.IntLayer;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.Model;
import dev.orrery.Parameter;
import dev.orrery.Parameters;
import dev.orrery.RandomStream;
import dev.orrery.space.Cell;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Occupants;
import dev.orrery.space.Space;
import java.util.function.Consumer;

/** Wolves eat sheep, and sheep eat grass. A layer counts down the ticks that a cell stays bare. */
public final class WolfSheep {
  public static final Parameter<Integer> SIDE = Parameter.ofInt("side", 25, 2, 4096);
  public static final Parameter<Integer> FLOCK = Parameter.ofInt("flock", 60, 0, 1 << 28);
  public static final Parameter<Integer> PACK = Parameter.ofInt("pack", 40, 0, 1 << 28);
  public static final Parameter<Integer> REGROWTH = Parameter.ofInt("regrowth", 20, 1, 30_000);
  public static final Parameter<Double> LAMBING = Parameter.ofDouble("lambing", 0.2, 0, 1);
  public static final Parameter<Double> WHELPING = Parameter.ofDouble("whelping", 0.1, 0, 1);
  public static final Parameters LARGE =
      Parameters.of(SIDE, 100)
          .with(FLOCK, 1000)
          .with(PACK, 500)
          .with(REGROWTH, 10)
          .with(LAMBING, 0.4)
          .with(WHELPING, 0.2);
  public static final Parameters HUGE =
      LARGE.with(SIDE, 2000).with(FLOCK, 400_000).with(PACK, 200_000);

  static final GridSpace MEADOW = Space.grid("meadow", 25, 25);
  static final DoubleField ENERGY = Field.ofDouble("energy");
  static final Kind SHEEP = Kind.of("sheep", MEADOW, ENERGY);
  static final Kind WOLF = Kind.of("wolf", MEADOW, ENERGY);
  static final IntLayer BARE = Layer.ofShorts("bare", Box.sized(4096, 4096));

  public static final Model MODEL = model(d -> d.onTick(WolfSheep::step));

  /** The same rules in zones of about that many cells across. */
  public static Model zoned(int size) {
    return model(
        d ->
            d.zones(MEADOW, size, 1)
                .onTick(WolfSheep::graze)
                .onTick(WolfSheep::hunt)
                .onTick(WolfSheep::grow));
  }

  private static Model model(Consumer<DimensionBuilder> ticks) {
    return Model.builder()
        .kinds(SHEEP, WOLF)
        .parameters(SIDE, FLOCK, PACK, REGROWTH, LAMBING, WHELPING)
        .dimension("land", d -> ticks.accept(d.layers(BARE).onCreate(WolfSheep::start)))
        .figure("sheep", world -> world.count(SHEEP))
        .figure("wolves", world -> world.count(WOLF))
        .figure("grass", world -> grownCells(world.dimension("land")))
        .build();
  }

  private static void start(Dimension dim) {
    int side = dim.parameter(SIDE);
    MEADOW.resize(dim, side, side);
    RandomStream random = dim.random("start");
    for (int i = 0; i < dim.parameter(FLOCK); i++) {
      spawn(dim, SHEEP, MEADOW.randomCell(dim, random), 1 + random.nextInt(10));
    }
    for (int i = 0; i < dim.parameter(PACK); i++) {
      spawn(dim, WOLF, MEADOW.randomCell(dim, random), 1 + random.nextInt(26));
    }
    IntGrid bare = dim.layer(BARE);
    int regrowth = dim.parameter(REGROWTH);
    for (int cell = 0; cell < side * side; cell++) {
      bare.set(cell % side, cell / side, random.chance(0.5) ? 0 : 1 + random.nextInt(regrowth));
    }
  }

  private static void step(Dimension dim) {
    graze(dim);
    hunt(dim);
    grow(dim);
  }

  private static void graze(Dimension dim) {
    RandomStream random = dim.random("sheep");
    IntGrid bare = dim.layer(BARE);
    int regrowth = dim.parameter(REGROWTH);
    for (Entity sheep : dim.shuffled(SHEEP, random)) {
      Cell cell = walk(sheep, random);
      if (bare.get(cell.x(), cell.y()) == 0) {
        sheep.add(ENERGY, 5);
        bare.set(cell.x(), cell.y(), regrowth);
      }
      if (sheep.get(ENERGY) < 1) {
        sheep.remove();
      } else if (random.chance(dim.parameter(LAMBING))) {
        breed(dim, sheep, cell);
      }
    }
  }

  private static void hunt(Dimension dim) {
    RandomStream random = dim.random("wolves");
    Occupants prey = MEADOW.search(dim, SHEEP);
    for (Entity wolf : dim.shuffled(WOLF, random)) {
      Cell cell = walk(wolf, random);
      if (!prey.at(cell).isEmpty()) {
        random.pick(prey).remove();
        wolf.add(ENERGY, 13);
      }
      if (wolf.get(ENERGY) < 0) {
        wolf.remove();
      } else if (random.chance(dim.parameter(WHELPING))) {
        breed(dim, wolf, cell);
      }
    }
  }

  private static void grow(Dimension dim) {
    dim.layer(BARE).decay(MEADOW.zone(dim), 1);
  }

  private static Cell walk(Entity animal, RandomStream random) {
    Cell cell = MEADOW.randomCellAround(animal, Neighbourhood.moore(1), random);
    MEADOW.moveTo(animal, cell);
    animal.add(ENERGY, -1);
    return cell;
  }

  private static void breed(Dimension dim, Entity parent, Cell cell) {
    parent.set(ENERGY, parent.get(ENERGY) / 2);
    spawn(dim, parent.kind(), cell, parent.get(ENERGY));
  }

  private static void spawn(Dimension dim, Kind kind, Cell cell, double energy) {
    Entity animal = dim.spawn(kind);
    MEADOW.moveTo(animal, cell);
    animal.set(ENERGY, energy);
  }

  private static double grownCells(DimensionView dim) {
    return (double) dim.layer(BARE).count(MEADOW.bounds(dim), 0);
  }
}
