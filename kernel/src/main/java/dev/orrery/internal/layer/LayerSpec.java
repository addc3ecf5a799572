package dev.orrery.internal.layer;

import dev.orrery.Box;
import dev.orrery.internal.base.Names;
import java.util.Objects;

/** What a layer was declared as. Two that are declared alike are equal. */
public record LayerSpec(String name, CellType type, Box bounds, double blank) {
  public LayerSpec {
    Names.check("layer", name);
    Objects.requireNonNull(bounds, "bounds");
    blank = type.hold(blank, name);
  }

  /** Every NaN counts as one value, and -0.0 is not 0.0. */
  public boolean isBlank(double value) {
    return Double.doubleToLongBits(value) == Double.doubleToLongBits(blank);
  }

  LayerSpec withBlank(double value) {
    return new LayerSpec(name, type, bounds, value);
  }
}
