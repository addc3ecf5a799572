package dev.orrery.cluster.internal.setup;

import dev.orrery.internal.base.Names;

/** Puts a dimension on a node. A name that ends in {@code *} matches all with that prefix. */
public record PlacementRule(String dimensions, String node) {
  static PlacementRule parse(String key, String text) {
    int sign = text.lastIndexOf('=');
    if (sign < 1 || sign == text.length() - 1) {
      throw new IllegalArgumentException(
          "%s takes entries such as \"nether=second-node\", not %s"
              .formatted(key, Names.quote(text)));
    }
    return new PlacementRule(text.substring(0, sign).strip(), text.substring(sign + 1).strip());
  }

  public boolean matches(String dimension) {
    return dimensions.endsWith("*")
        ? dimension.startsWith(dimensions.substring(0, dimensions.length() - 1))
        : dimension.equals(dimensions);
  }

  @Override
  public String toString() {
    return dimensions + "=" + node;
  }
}
