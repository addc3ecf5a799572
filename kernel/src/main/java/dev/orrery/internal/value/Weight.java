package dev.orrery.internal.value;

import dev.orrery.internal.value.ValueSchema.Category;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Estimates the size of a stored value in cells of 8 bytes, and stops once it is past a limit. */
public final class Weight extends ValueWalker<ValueWalker.Cursor> {
  private static final int CHARS_IN_A_CELL = Long.BYTES / Character.BYTES;

  private final long limit;
  private long cells;

  private Weight(long limit) {
    this.limit = limit;
  }

  /** The weight of a value or a collection of values. Past the limit it is any higher number. */
  public static long of(@Nullable Object value, long limit) {
    Weight weight = new Weight(limit);
    weight.walk(weight.start(value));
    return weight.cells;
  }

  @Override
  protected @Nullable Cursor visit(@Nullable Object part, Cursor parent) {
    return start(part);
  }

  @Override
  protected boolean shouldStop(Cursor current) {
    return cells > limit;
  }

  private @Nullable Cursor start(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    switch (Category.of(value)) {
      case WHOLE, REAL, BOOLEAN, CHARACTER, UUID, ENUM, DECLARATION -> cells++;
      case INSTANT, DURATION -> cells += 2;
      case DECIMAL -> cells += 2L + ((BigDecimal) value).unscaledValue().bitLength() / Long.SIZE;
      case MAP -> {
        Map<?, ?> map = (Map<?, ?>) value;
        cells += 1 + 2L * map.size();
        return cells > limit ? null : new Cursor(ValueSchema.keysAndValues(map));
      }
      case TEXT -> cells += 1L + ((String) value).length() / CHARS_IN_A_CELL;
      case BYTES, REGION, TREE, OUTCOME -> cells += ((SelfHashing) value).weight(limit - cells);
      case RECORD -> {
        cells++;
        return new Cursor(value, ValueSchema.of(value.getClass()));
      }
      case LIST, UNION, OTHER -> {
        cells++;
        if (value instanceof Collection<?> elements) {
          cells += elements.size();
          return new Cursor(elements);
        }
      }
    }
    return null;
  }
}
