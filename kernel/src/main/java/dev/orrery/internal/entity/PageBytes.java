package dev.orrery.internal.entity;

/** The memory in a dimension's pages, in two figures that add up to {@link Contents#bytes}. */
public final class PageBytes {
  private PageBytes() {}

  public static long ofTables(Contents contents) {
    return contents.bytes() - ofLayers(contents);
  }

  public static long ofLayers(Contents contents) {
    return contents.layers.bytes();
  }
}
