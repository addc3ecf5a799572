package dev.orrery.samples;

import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.IntGrid;
import dev.orrery.IntLayer;
import dev.orrery.Layer;
import dev.orrery.RandomStream;
import dev.orrery.Region;

/** Hills of blocks, made in cubic chunks that lie side by side in a square. Up is along z. */
public final class Terrain {
  /** The cells along each edge of a chunk. */
  public static final int EDGE = 32;

  public static final int CHUNK_BYTES = EDGE * EDGE * EDGE;
  public static final IntLayer BLOCKS = Layer.ofBytes("blocks", Box.SPACE);

  private static final int SEA_LEVEL = 21;
  private static final byte AIR = 0;
  private static final byte WATER = 1;
  private static final byte GRASS = 2;
  private static final byte DIRT = 3;
  private static final byte PATH = 4;
  private static final byte STONE = 5;

  /** Gravel and seven ores follow stone. */
  private static final int MINERALS = 8;

  private Terrain() {}

  /** Fills that many chunks. */
  public static void generate(Dimension dim, int chunks) {
    RandomStream random = dim.random("terrain");
    double phase = random.nextDouble(0, 1000);
    for (int chunk = 0; chunk < chunks; chunk++) {
      fillChunk(dim, boxOf(chunk, chunks), phase, random);
    }
  }

  /** Fills a flat box whose sides are whole chunks. Boxes with one seed fit together. */
  static void fill(Dimension dim, Box area, long seed) {
    RandomStream random = dim.random("terrain");
    for (int y = area.minY(); y < area.maxY(); y += EDGE) {
      for (int x = area.minX(); x < area.maxX(); x += EDGE) {
        fillChunk(dim, Box.at(x, y, 0, EDGE, EDGE, EDGE), Math.floorMod(seed, 1000), random);
      }
    }
  }

  private static void fillChunk(Dimension dim, Box box, double phase, RandomStream random) {
    byte[] cells = new byte[CHUNK_BYTES];
    for (int column = 0; column < EDGE * EDGE; column++) {
      int top = heightAt(box.minX() + column % EDGE + phase, box.minY() + column / EDGE - phase);
      fillColumn(cells, column, top, random);
    }
    dim.layer(BLOCKS).write(Region.of(box, cells));
  }

  /** Where one of that many chunks lies. */
  public static Box boxOf(int chunk, int chunks) {
    int side = sideOf(chunks);
    return Box.at(chunk % side * EDGE, chunk / side * EDGE, 0, EDGE, EDGE, EDGE);
  }

  /** Treads the top block into a path, or wears a path away. A place is from 0 to 1 each way. */
  static void tread(IntGrid blocks, int chunks, double east, double north) {
    int x = (int) (east * sideOf(chunks) * EDGE);
    int y = (int) (north * sideOf(chunks) * EDGE);
    for (int z = EDGE - 1; z > 0; z--) {
      int block = blocks.get(x, y, z);
      if (block > WATER) {
        blocks.set(x, y, z, block == PATH ? AIR : PATH);
        return;
      }
    }
  }

  private static int sideOf(int chunks) {
    return (int) Math.ceil(Math.sqrt(chunks));
  }

  private static int heightAt(double x, double y) {
    return (int)
        (24
            + 4 * wave(x / 97) * wave(y / 83)
            + 2 * wave((x + 2 * y) / 37)
            + wave((3 * x - y) / 23));
  }

  /** From -1 to 1 and back, like a sine, but the same on every processor and much quicker. */
  private static double wave(double turns) {
    double part = 2 * (turns - Math.floor(turns)) - 1;
    return 4 * part * (1 - Math.abs(part));
  }

  private static void fillColumn(byte[] cells, int column, int top, RandomStream random) {
    long draw = 0;
    for (int z = 0; z < EDGE; z++) {
      draw = z % Long.BYTES == 0 ? random.nextLong() : draw >>> Byte.SIZE;
      int roll = (int) draw & 0xff;
      int below =
          z < top - 3
              ? (roll < 2 * MINERALS ? STONE + 1 + roll / 2 : STONE)
              : z < top ? DIRT : GRASS;
      cells[z * EDGE * EDGE + column] = (byte) (z <= top ? below : z <= SEA_LEVEL ? WATER : AIR);
    }
  }
}
