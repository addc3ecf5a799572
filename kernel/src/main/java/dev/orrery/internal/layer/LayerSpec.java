package dev.orrery.internal.layer;

import dev.orrery.Box;
import dev.orrery.internal.base.Names;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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

  /** A record's own goes through method handles, which is slow until it is compiled. */
  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LayerSpec spec
        && name.equals(spec.name)
        && type == spec.type
        && bounds.equals(spec.bounds)
        && isBlank(spec.blank);
  }

  LayerSpec withBlank(double value) {
    return new LayerSpec(name, type, bounds, value);
  }
}
