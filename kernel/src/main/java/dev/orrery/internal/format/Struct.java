package dev.orrery.internal.format;

import dev.orrery.internal.base.Names;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record of the save format, with named parts and no class. Each getter throws {@link
 * MalformedException} if the part is missing or has another type.
 */
public final class Struct {
  public final Shape shape;
  public final List<@Nullable Object> parts;

  /** A record's name, and the names of its parts. */
  public record Shape(String name, List<String> parts) {
    public Shape(String name, String... parts) {
      this(name, List.of(parts));
    }

    public Struct of(@Nullable Object... values) {
      return new Struct(this, Arrays.asList(values));
    }
  }

  public Struct(Shape shape, List<@Nullable Object> parts) {
    this.shape = shape;
    this.parts = parts;
  }

  /** Casts a value that was read, or throws an error that calls it {@code what}. */
  public static <T> T as(Class<T> type, @Nullable Object value, String what) {
    if (!type.isInstance(value)) {
      throw new MalformedException(
          "has %s where a %s belongs, as %s"
              .formatted(
                  value == null ? "nothing" : "a " + value.getClass().getSimpleName(),
                  type.getSimpleName(),
                  Names.quote(what)));
    }
    return type.cast(value);
  }

  public boolean has(String part) {
    return shape.parts.contains(part);
  }

  public @Nullable Object any(String part) {
    int index = shape.parts.indexOf(part);
    if (index < 0) {
      throw new MalformedException(
          "has a %s with no %s".formatted(Names.quote(shape.name), Names.quote(part)));
    }
    return parts.get(index);
  }

  public <T> T get(String part, Class<T> type) {
    return as(type, any(part), part);
  }

  public String text(String part) {
    return get(part, String.class);
  }

  public long whole(String part) {
    return get(part, Number.class).longValue();
  }

  /** A whole number from 0 that fits an int. */
  public int count(String part) {
    long count = whole(part);
    if (count < 0 || count > Integer.MAX_VALUE) {
      throw new MalformedException("has " + count + " as " + Names.quote(part));
    }
    return (int) count;
  }

  public Struct struct(String part) {
    return get(part, Struct.class);
  }

  public List<?> list(String part) {
    return get(part, List.class);
  }

  public List<Struct> structs(String part) {
    return list(part).stream().map(element -> as(Struct.class, element, part)).toList();
  }
}
