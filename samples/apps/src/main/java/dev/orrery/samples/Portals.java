package dev.orrery.samples;

import dev.orrery.Admission;
import dev.orrery.Dimension;
import dev.orrery.DimensionView;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.IntGrid;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.RandomStream;
import dev.orrery.Refusal;
import dev.orrery.WorldView;
import java.util.Map;
import java.util.TreeMap;

/**
 * Walkers roam square dimensions that wrap at the edges, drawn by the nearest portal. Now and then
 * one steps through to another dimension, which turns it back if its gates are shut or it is full.
 *
 * <p>The parameters shape a new world, which keeps them in its variables. So a restored one goes on
 * as it was.
 *
 * @param entities the population of all dimensions together, which never changes
 * @param teleportChance for each walker and tick
 * @param terrainMb the MiB of terrain in all dimensions together
 */
public record Portals(int dimensions, int entities, double teleportChance, int terrainMb) {
  private static final double SIZE = 1024;
  private static final double[] PORTAL_X = {128, 896, 512, 256, 768, 512};
  private static final double[] PORTAL_Y = {128, 128, 448, 832, 832, 64};

  /** Each dimension shuts its gates for one tick in this many. */
  private static final int GATE_PERIOD = 25;

  /** One walker in this many changes the terrain in each tick. */
  private static final int TREAD_PERIOD = 1000;

  private static final DoubleField X = Field.ofDouble("x");
  private static final DoubleField Y = Field.ofDouble("y");
  private static final DoubleField VX = Field.ofDouble("vx");
  private static final DoubleField VY = Field.ofDouble("vy");
  private static final IntField TRIPS = Field.ofInt("trips");
  private static final Kind WALKER = Kind.of("walker", X, Y, VX, VY, TRIPS);

  /** Which of the dimensions this is, from 0. */
  private static final IntField NUMBER = Field.ofInt("number");

  private static final IntField CHUNKS = Field.ofInt("chunks");
  private static final DoubleField CAPACITY = Field.ofDouble("capacity");
  private static final DoubleField TELEPORT_CHANCE = Field.ofDouble("teleport chance");

  /** One score, to which all dimensions add at once. */
  private static final String TRAFFIC = "traffic";

  private static final String ARRIVALS = "arrivals";

  /** A world with no terrain. */
  public Portals(int dimensions, int entities, double teleportChance) {
    this(dimensions, entities, teleportChance, 0);
  }

  /** The model for these parameters. */
  public Model model() {
    Model.Builder model = Model.builder().kinds(WALKER).objectives(TRAFFIC);
    model.dimensionType(
        "realm",
        d ->
            d.variables(NUMBER, CHUNKS, CAPACITY, TELEPORT_CHANCE)
                .layers(Terrain.BLOCKS)
                .onCreate(this::populate)
                .onTick("roam", Portals::roam)
                .onTick("tread", Portals::tread)
                .onTick("cross", Portals::cross)
                .admit(Portals::admit)
                .onArrival(Portals::stepOut)
                .onReturn(Portals::turnAround));
    for (int number = 0; number < dimensions; number++) {
      model.dimension("realm-" + number, "realm");
    }
    return model.build();
  }

  /** The model's own figures. */
  public static Map<String, Number> results(WorldView world) {
    int fullest = 0;
    int mostTrips = 0;
    for (DimensionView dimension : world.dimensions()) {
      fullest = Math.max(fullest, dimension.count(WALKER));
      for (Entity walker : dimension.all(WALKER)) {
        mostTrips = Math.max(mostTrips, walker.get(TRIPS));
      }
    }
    return new TreeMap<>(
        Map.of(
            "arrivalScore",
            world.scores(TRAFFIC).get(ARRIVALS),
            "fullestDimension",
            fullest,
            "mostTrips",
            mostTrips));
  }

  private void populate(Dimension dim) {
    int number = Integer.parseInt(dim.name().substring("realm-".length()));
    int chunks = shareOf(terrainMb * ((1 << 20) / Terrain.CHUNK_BYTES), number);
    dim.variables().set(NUMBER, number);
    dim.variables().set(CHUNKS, chunks);
    dim.variables().set(CAPACITY, 1.25 * entities / dimensions + 1);
    dim.variables().set(TELEPORT_CHANCE, teleportChance);
    Terrain.generate(dim, chunks);
    RandomStream random = dim.random("populate");
    for (int i = shareOf(entities, number); i > 0; i--) {
      Entity walker = dim.spawn(WALKER);
      walker.set(X, random.nextDouble(0, SIZE));
      walker.set(Y, random.nextDouble(0, SIZE));
    }
  }

  private int shareOf(int total, int number) {
    return total / dimensions + (number < total % dimensions ? 1 : 0);
  }

  /** The bulk of the work, so it goes through slices. */
  private static void roam(Dimension dim) {
    RandomStream random = dim.random("wander");
    dim.forEachSlice(
        WALKER,
        slice -> {
          double[] x = slice.write(X);
          double[] y = slice.write(Y);
          double[] vx = slice.write(VX);
          double[] vy = slice.write(VY);
          for (int i = slice.start(); i < slice.end(); i++) {
            int portal = nearestPortal(x[i], y[i]);
            double headingX =
                vx[i] + 0.0005 * (PORTAL_X[portal] - x[i]) + random.nextDouble() - 0.5;
            double headingY =
                vy[i] + 0.0005 * (PORTAL_Y[portal] - y[i]) + random.nextDouble() - 0.5;
            double speed = Math.max(1, Math.sqrt(headingX * headingX + headingY * headingY));
            vx[i] = headingX / speed;
            vy[i] = headingY / speed;
            x[i] = wrap(x[i] + vx[i]);
            y[i] = wrap(y[i] + vy[i]);
          }
        });
  }

  private static void tread(Dimension dim) {
    int chunks = dim.variables().get(CHUNKS);
    if (chunks == 0) {
      return;
    }
    IntGrid blocks = dim.layer(Terrain.BLOCKS);
    long turn = dim.tick() * (dim.count(WALKER) | 1);
    for (Entity walker : dim.all(WALKER)) {
      if (turn++ % TREAD_PERIOD == 0) {
        Terrain.tread(blocks, chunks, walker.get(X) / SIZE, walker.get(Y) / SIZE);
      }
    }
  }

  private static void cross(Dimension dim) {
    int dimensions = dim.dimensionNames().size();
    double teleportChance = dim.variables().get(TELEPORT_CHANCE);
    RandomStream random = dim.random("cross");
    int here = dim.variables().get(NUMBER);
    for (Entity walker : dim.all(WALKER)) {
      if (random.chance(teleportChance)) {
        int hops = dimensions == 1 ? 0 : random.nextInt(1, dimensions);
        walker.teleportTo(dim.dimensionNames().get((here + hops) % dimensions));
      }
    }
  }

  private static Admission admit(Dimension dim, Entity walker, String source) {
    if ((dim.tick() + dim.variables().get(NUMBER)) % GATE_PERIOD == 0) {
      return Admission.refuse("the gates are shut");
    }
    boolean full = dim.count(WALKER) > dim.variables().get(CAPACITY);
    return full ? Admission.refuse("it is full") : Admission.ADMIT;
  }

  private static void stepOut(Dimension dim, Entity walker) {
    int portal = dim.random("step out").nextInt(PORTAL_X.length);
    walker.set(X, PORTAL_X[portal]);
    walker.set(Y, PORTAL_Y[portal]);
    walker.add(TRIPS, 1);
    dim.scores(TRAFFIC).add(ARRIVALS, 1);
  }

  private static void turnAround(Dimension dim, Entity walker, Refusal refusal) {
    walker.set(VX, -walker.get(VX));
    walker.set(VY, -walker.get(VY));
  }

  private static int nearestPortal(double x, double y) {
    int nearest = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int portal = 0; portal < PORTAL_X.length; portal++) {
      double dx = PORTAL_X[portal] - x;
      double dy = PORTAL_Y[portal] - y;
      if (dx * dx + dy * dy < least) {
        least = dx * dx + dy * dy;
        nearest = portal;
      }
    }
    return nearest;
  }

  private static double wrap(double position) {
    return position - SIZE * Math.floor(position / SIZE);
  }
}
