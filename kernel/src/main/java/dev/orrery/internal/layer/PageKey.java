package dev.orrery.internal.layer;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Where a page, or a group of pages, lies. Its order also keeps chosen keys from slowing a map. */
record PageKey(int x, int y, int z) implements Comparable<PageKey> {
  private static final Comparator<PageKey> ORDER =
      Comparator.comparingInt(PageKey::z).thenComparingInt(PageKey::y).thenComparingInt(PageKey::x);

  @Override
  public int compareTo(PageKey other) {
    return ORDER.compare(this, other);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PageKey key && x == key.x && y == key.y && z == key.z;
  }

  /** A record's own would give a dense grid few distinct codes. */
  @Override
  public int hashCode() {
    return x + y * 0x9e3779b9 + z * 0x85ebca6b;
  }

  /** The square that it lies over, among those of 2 to the power of {@code bits} each way. */
  PageKey square(int bits) {
    return new PageKey(x >>> bits, y >>> bits, 0);
  }
}
