package dev.orrery.internal.layer;

import dev.orrery.Box;
import java.util.ArrayList;
import java.util.List;

/** Cuts boxes out of each other. */
public final class Boxes {
  private Boxes() {}

  /** The cells of a box that are in none of some others, as boxes that do not overlap. */
  public static List<Box> without(Box box, List<Box> others) {
    List<Box> rest = List.of(box);
    for (Box other : others) {
      List<Box> smaller = new ArrayList<>();
      rest.forEach(part -> addWithout(part, other, smaller));
      rest = smaller;
    }
    return rest;
  }

  private static void addWithout(Box box, Box other, List<Box> parts) {
    Box hole = box.overlap(other).orElse(null);
    if (hole == null) {
      parts.add(box);
      return;
    }
    int[] rest = endsOf(box);
    int[] cut = endsOf(hole);
    for (int end = 0; end < rest.length; end++) {
      if (rest[end] != cut[end]) {
        int[] slab = rest.clone();
        slab[(end + 3) % 6] = end < 3 ? cut[end] - 1 : cut[end] + 1;
        parts.add(new Box(slab[0], slab[1], slab[2], slab[3], slab[4], slab[5]));
        rest[end] = cut[end];
      }
    }
  }

  private static int[] endsOf(Box box) {
    return new int[] {box.minX(), box.minY(), box.minZ(), box.maxX(), box.maxY(), box.maxZ()};
  }
}
