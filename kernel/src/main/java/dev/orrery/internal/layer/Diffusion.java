package dev.orrery.internal.layer;

import dev.orrery.Box;
import java.util.ArrayList;
import java.util.List;

/**
 * One step of diffusion over a box, part by part. A part is worked out from a copy of it with a rim
 * of its neighbours, so how the box is cut plays no part in the result.
 */
public final class Diffusion {
  private final LayerCells cells;
  private final Box box;
  private final double share;
  private final boolean wraps;

  /** Some coordinates of one axis, both ends included. */
  private record Span(int first, int last) {
    int length() {
      return last - first + 1;
    }
  }

  /**
   * One axis of a part with its rim.
   *
   * @param spans more than one only if the rim lies across the box
   * @param rimBefore 1, or 0 if the part starts where the box ends
   */
  private record Reach(List<Span> spans, int rimBefore) {
    int length() {
      return spans.stream().mapToInt(Span::length).sum();
    }
  }

  public Diffusion(LayerCells cells, Box box, double share, boolean wraps) {
    this.cells = cells;
    this.box = box;
    this.share = share;
    this.wraps = wraps;
  }

  /** What a part of the box will hold after the step, as doubles. Any thread may ask. */
  public CellBlock of(Box part) {
    boolean isDeep = box.depth() > 1;
    Reach alongX = reach(part.minX(), part.maxX(), box.minX(), box.maxX(), wraps);
    Reach alongY = reach(part.minY(), part.maxY(), box.minY(), box.maxY(), wraps);
    Reach alongZ = reach(part.minZ(), part.maxZ(), box.minZ(), box.maxZ(), wraps && isDeep);
    Box inner =
        Box.at(
            alongX.rimBefore,
            alongY.rimBefore,
            alongZ.rimBefore,
            (int) part.width(),
            (int) part.height(),
            (int) part.depth());
    return new CellBlock(
        part, new Stencil(withRim(alongX, alongY, alongZ), isDeep).step(inner, share));
  }

  private static Reach reach(int first, int last, int least, int greatest, boolean across) {
    List<Span> spans = new ArrayList<>();
    if (across && first == least) {
      spans.add(new Span(greatest, greatest));
    }
    spans.add(new Span(first > least ? first - 1 : first, last < greatest ? last + 1 : last));
    if (across && last == greatest) {
      spans.add(new Span(least, least));
    }
    return new Reach(spans, across || first > least ? 1 : 0);
  }

  /** The cells that are in reach, in a box that starts at 0. */
  private CellBlock withRim(Reach alongX, Reach alongY, Reach alongZ) {
    Box whole = Box.at(0, 0, 0, alongX.length(), alongY.length(), alongZ.length());
    CellBlock copy =
        new CellBlock(whole, CellType.DOUBLE.filled(CellBlock.countOf(whole), cells.spec.blank()));
    int z = 0;
    for (Span zs : alongZ.spans) {
      int y = 0;
      for (Span ys : alongY.spans) {
        int x = 0;
        for (Span xs : alongX.spans) {
          Box from = new Box(xs.first, ys.first, zs.first, xs.last, ys.last, zs.last);
          cells.readInto(from, copy, x, y, z);
          x += xs.length();
        }
        y += ys.length();
      }
      z += zs.length();
    }
    return copy;
  }
}
