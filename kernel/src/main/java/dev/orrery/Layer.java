package dev.orrery;

import dev.orrery.internal.layer.CellType;
import dev.orrery.internal.layer.LayerDef;
import dev.orrery.internal.layer.LayerSpec;

/**
 * Names a 2D or 3D grid of numbers, such as terrain. Give each dimension its own with {@link
 * DimensionBuilder#layers}, and reach it with {@link DimensionView#layer(IntLayer)}.
 *
 * <p>A layer with flat bounds is 2D. {@link Box#PLANE} and {@link Box#SPACE} make it unbounded. A
 * cell is <i>blank</i> while it holds the layer's blank value, as all do at first. Cells take
 * memory, in pages of up to 32 KiB, only where one has been written.
 */
public interface Layer {
  /** The name under which the layer is hashed and saved. */
  String name();

  /** The box of all the layer's cells. */
  Box bounds();

  /** A layer of numbers from -128 to 127 inclusive, in which 0 is blank. */
  static IntLayer ofBytes(String name, Box bounds) {
    return new LayerDef.OfInts(new LayerSpec(name, CellType.BYTE, bounds, 0));
  }

  /** A layer of numbers from -32,768 to 32,767 inclusive, in which 0 is blank. */
  static IntLayer ofShorts(String name, Box bounds) {
    return new LayerDef.OfInts(new LayerSpec(name, CellType.SHORT, bounds, 0));
  }

  /** A layer of ints, in which 0 is blank. */
  static IntLayer ofInts(String name, Box bounds) {
    return new LayerDef.OfInts(new LayerSpec(name, CellType.INT, bounds, 0));
  }

  /** A layer of floats, in which 0 is blank. What is written is rounded to a float. */
  static DoubleLayer ofFloats(String name, Box bounds) {
    return new LayerDef.OfDoubles(new LayerSpec(name, CellType.FLOAT, bounds, 0));
  }

  /** A layer of doubles, in which 0 is blank. */
  static DoubleLayer ofDoubles(String name, Box bounds) {
    return new LayerDef.OfDoubles(new LayerSpec(name, CellType.DOUBLE, bounds, 0));
  }
}
