package dev.orrery.internal.layer;

import dev.orrery.Box;
import dev.orrery.Region;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.value.SelfHashing;
import dev.orrery.internal.value.ValueHash;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A region. Nobody else has its array, and nobody writes to it. */
public final class CellBlock implements Region, SelfHashing {
  private static final int MAX_CELLS = 1 << 27;

  public final Object cells;
  private final Box box;

  /** Takes over the array. */
  public CellBlock(Box box, Object cells) {
    if (countOf(box) != Array.getLength(cells)) {
      throw new IllegalArgumentException(
          "the box from %s has %s cells, and the array has %s"
              .formatted(box, countOf(box), Array.getLength(cells)));
    }
    this.box = box;
    this.cells = cells;
  }

  /** The number of cells in a box that a region can hold. */
  public static int countOf(Box box) {
    return countOf(box, "a region has");
  }

  /**
   * The number of cells in a box, within a region's limit, for other work that takes memory for
   * each.
   */
  public static int countOf(Box box, String whatHas) {
    double count = (double) box.width() * (double) box.height() * (double) box.depth();
    if (count > MAX_CELLS) {
      throw new IllegalArgumentException(
          "%s at most %s cells, and the box from %s has more".formatted(whatHas, MAX_CELLS, box));
    }
    return (int) count;
  }

  int indexOf(int x, int y, int z) {
    return (int)
        (((z - box.minZ()) * box.height() + (y - box.minY())) * box.width() + (x - box.minX()));
  }

  /** Copies it into a block whose box holds this one's, and that nobody else has yet. */
  void copyInto(CellBlock larger) {
    copyInto(larger, box);
  }

  /** Copies the cells of a box that both have. */
  void copyInto(CellBlock other, Box part) {
    for (long z = part.minZ(); z <= part.maxZ(); z++) {
      for (long y = part.minY(); y <= part.maxY(); y++) {
        CellType.copy(
            cells,
            indexOf(part.minX(), (int) y, (int) z),
            other.cells,
            other.indexOf(part.minX(), (int) y, (int) z),
            (int) part.width());
      }
    }
  }

  /** Throws unless these cells can be held as that type. */
  public void requireFit(CellType type) {
    if (!CellType.of(cells).fitsInto(type)) {
      throw new IllegalArgumentException(
          "a region of %ss does not fit into %ss".formatted(CellType.of(cells), type));
    }
  }

  @Override
  public Box box() {
    return box;
  }

  @Override
  public Region movedTo(int x, int y, int z) {
    return new CellBlock(
        Box.at(x, y, z, (int) box.width(), (int) box.height(), (int) box.depth()), cells);
  }

  @Override
  public byte[] toBytes() {
    return (byte[]) copyAs(CellType.BYTE);
  }

  @Override
  public short[] toShorts() {
    return (short[]) copyAs(CellType.SHORT);
  }

  @Override
  public int[] toInts() {
    return (int[]) copyAs(CellType.INT);
  }

  @Override
  public float[] toFloats() {
    return (float[]) copyAs(CellType.FLOAT);
  }

  @Override
  public double[] toDoubles() {
    return (double[]) copyAs(CellType.DOUBLE);
  }

  @Override
  public void addTo(Hasher hasher) {
    new ValueHash(hasher.add(CellType.of(cells).toString())).add(box);
    // A sum, whose terms a processor works out side by side.
    long sum = 0;
    for (int i = 0, count = countOf(box); i < count; i++) {
      sum +=
          Hasher.mix((i * Hasher.GOLDEN_GAMMA) ^ Double.doubleToLongBits(CellType.get(cells, i)));
    }
    hasher.add(sum);
  }

  @Override
  public long weight(long limit) {
    return 1 + (long) countOf(box) * CellType.of(cells).bytes / Long.BYTES;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CellBlock block
        && box.equals(block.box)
        && Objects.deepEquals(cells, block.cells);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(new Object[] {box, cells});
  }

  @Override
  public String toString() {
    return CellType.of(cells) + "s from " + box;
  }

  private Object copyAs(CellType type) {
    requireFit(type);
    Object copy = type.filled(countOf(box), 0);
    CellType.copy(cells, 0, copy, 0, countOf(box));
    return copy;
  }
}
