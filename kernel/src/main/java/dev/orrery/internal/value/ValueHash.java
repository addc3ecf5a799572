package dev.orrery.internal.value;

import dev.orrery.ValueList;
import dev.orrery.ValueMap;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.value.ValueSchema.Category;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Adds stored values to the state hash by their content, never by a {@code hashCode}. What it adds
 * is a part of the save format.
 */
public final class ValueHash extends ValueWalker<ValueWalker.Cursor> {
  private final Hasher hasher;

  public ValueHash(Hasher hasher) {
    this.hasher = hasher;
  }

  /** The hash of one value on its own. */
  public static long of(@Nullable Object value) {
    Hasher hasher = new Hasher();
    new ValueHash(hasher).add(value);
    return hasher.value();
  }

  /** Adds a value, or null. */
  public void add(@Nullable Object value) {
    walk(start(value));
  }

  @Override
  protected @Nullable Cursor visit(@Nullable Object part, Cursor parent) {
    return start(part);
  }

  private @Nullable Cursor start(@Nullable Object value) {
    hasher.add(value != null);
    if (value == null) {
      return null;
    }
    switch (Category.of(value)) {
      case TEXT -> hasher.add((String) value);
      case WHOLE -> hasher.add(((Number) value).longValue());
      case REAL -> hasher.addReal(((Number) value).doubleValue());
      case BOOLEAN -> hasher.add((boolean) value);
      case CHARACTER -> hasher.add((char) value);
      case DECLARATION -> hasher.add(ValueSchema.nameOfDeclaration(value));
      case BYTES, REGION, TREE, OUTCOME -> ((SelfHashing) value).addTo(hasher);
      case UUID -> {
        UUID id = (UUID) value;
        hasher.add(id.getMostSignificantBits()).add(id.getLeastSignificantBits());
      }
      case DECIMAL -> {
        BigDecimal number = (BigDecimal) value;
        new Bytes(number.unscaledValue().toByteArray()).addTo(hasher.add(number.scale()));
      }
      case INSTANT -> {
        Instant instant = (Instant) value;
        hasher.add(instant.getEpochSecond()).add(instant.getNano());
      }
      case DURATION -> {
        Duration duration = (Duration) value;
        hasher.add(duration.getSeconds()).add(duration.getNano());
      }
      case ENUM -> {
        Enum<?> constant = (Enum<?>) value;
        hasher.add(constant.getDeclaringClass().getSimpleName()).add(constant.name());
      }
      case LIST -> {
        ValueList<?> list = (ValueList<?>) value;
        hasher.add(list.size());
        return new Cursor(list);
      }
      case MAP -> {
        ValueMap<?, ?> map = (ValueMap<?, ?>) value;
        hasher.add(map.size());
        return new Cursor(ValueSchema.keysAndValues(map));
      }
      case RECORD -> {
        ValueSchema schema = ValueSchema.of(value.getClass());
        hasher.add(schema.hashedName);
        return new Cursor(value, schema);
      }
      case UNION, OTHER -> throw ValueSchema.notAValue(value);
    }
    return null;
  }
}
