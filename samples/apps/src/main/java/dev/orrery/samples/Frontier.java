package dev.orrery.samples;

import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.IntGrid;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.RandomStream;
import dev.orrery.WorldView;
import dev.orrery.space.Cell;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Space;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Explorers travel out over land with no end, and dig as they go. Then they turn round, and look
 * for each of their holes. The land is generated as they come near, and sleeps once they have left.
 *
 * @param terrainMb about how much terrain they bring into being, which says how far they go
 */
public record Frontier(int terrainMb) {
  static final GridSpace LAND = Space.unboundedGrid("land");
  static final int ZONE = 64;
  static final int STRIDE = 8;

  /** A block that no generated land has. */
  private static final int HOLE = 99;

  /** Four explorers each open up five zones of 128 KiB, for each zone that they cross. */
  private static final double CELLS_PER_MB = ZONE / 2.5;

  private static final List<Cell> WAYS =
      List.of(new Cell(1, 0), new Cell(0, 1), new Cell(-1, 0), new Cell(0, -1));
  private static final String TALLY = "tally";
  private static final IntField EAST = Field.ofInt("east");
  private static final IntField NORTH = Field.ofInt("north");
  private static final IntField OUT = Field.ofInt("strides out");
  private static final IntField BACK = Field.ofInt("strides back");

  static final Kind EXPLORER = Kind.of("explorer", LAND, EAST, NORTH, OUT, BACK);
  static final Kind GOAT = Kind.of("goat", LAND);

  /** The model for these parameters. */
  public Model model() {
    return Model.builder()
        .kinds(EXPLORER, GOAT)
        .objectives(TALLY)
        .dimension(
            "frontier",
            d ->
                d.layers(Terrain.BLOCKS)
                    .zones(LAND, ZONE, STRIDE)
                    .keepers(EXPLORER, ZONE)
                    .onGenerate(Frontier::generate)
                    .onCreate(this::setOut)
                    .onTick(Frontier::roam))
        .build();
  }

  /** Whether all explorers are back. */
  public static boolean isOver(WorldView world) {
    return world.scores(TALLY).get("home") == WAYS.size();
  }

  /** The model's own figures. It reads all the terrain. */
  public static Map<String, Number> results(WorldView world) {
    long chunks = world.dimension("frontier").layer(Terrain.BLOCKS).patches().size();
    Map<String, Number> results = new TreeMap<>();
    results.put("terrainMb", chunks * Terrain.CHUNK_BYTES / (double) (1 << 20));
    results.put("digsLost", world.scores(TALLY).get("lost"));
    return results;
  }

  static void generate(Dimension dim, Box zone, long seed) {
    Terrain.fill(dim, zone, seed);
    RandomStream random = dim.random("goats");
    for (int goats = random.nextInt(8); goats > 0; goats--) {
      int x = zone.minX() + random.nextInt((int) zone.width());
      int y = zone.minY() + random.nextInt((int) zone.height());
      LAND.moveTo(dim.spawn(GOAT), x, y);
    }
  }

  private void setOut(Dimension dim) {
    int strides = Math.max(1, (int) Math.ceil(terrainMb * CELLS_PER_MB / STRIDE));
    for (Cell way : WAYS) {
      Entity explorer = dim.spawn(EXPLORER);
      explorer.set(EAST, way.x() * STRIDE);
      explorer.set(NORTH, way.y() * STRIDE);
      explorer.set(OUT, strides);
      explorer.set(BACK, strides);
      LAND.moveTo(explorer, 0, 0);
    }
  }

  private static void roam(Dimension dim) {
    IntGrid blocks = dim.layer(Terrain.BLOCKS);
    for (Entity explorer : dim.all(EXPLORER)) {
      if (explorer.get(OUT) > 0) {
        explorer.add(OUT, -1);
        LAND.moveBy(explorer, explorer.get(EAST), explorer.get(NORTH));
        blocks.set(explorer.get(LAND.x()), explorer.get(LAND.y()), depthOf(explorer), HOLE);
      } else if (explorer.get(BACK) > 0) {
        dim.scores(TALLY).add("home", explorer.add(BACK, -1) == 0 ? 1 : 0);
        if (blocks.get(explorer.get(LAND.x()), explorer.get(LAND.y()), depthOf(explorer)) != HOLE) {
          dim.scores(TALLY).add("lost", 1);
        }
        LAND.moveBy(explorer, -explorer.get(EAST), -explorer.get(NORTH));
      }
    }
    RandomStream random = dim.random("graze");
    for (Entity goat : dim.all(GOAT)) {
      LAND.moveTo(goat, LAND.randomCellAround(goat, Neighbourhood.moore(1), random));
    }
  }

  /** It differs from place to place, so that one page cannot pass for another. */
  private static int depthOf(Entity explorer) {
    return Math.floorMod((explorer.get(LAND.x()) + 3 * explorer.get(LAND.y())) / STRIDE, 17);
  }
}
