package dev.orrery.lua.internal.value;

import dev.orrery.EntityId;
import dev.orrery.JobId;
import dev.orrery.TimerId;
import dev.orrery.internal.base.Ids;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The Java types that are a boolean, a number or a string in Lua. */
public final class Scalars {
  private static final String AN_ID = "an id such as \"0:17\"";
  private static final double LONG_LIMIT = 0x1p63;
  private static final Map<Class<?>, Reader> READERS = readers();

  private static final ClassValue<Map<String, Object>> CONSTANTS =
      new ClassValue<>() {
        @Override
        protected Map<String, Object> computeValue(Class<?> type) {
          Map<String, Object> constants = new LinkedHashMap<>();
          for (Object constant : type.getEnumConstants()) {
            constants.put(LuaStrings.toLua(((Enum<?>) constant).name()), constant);
          }
          return constants;
        }
      };

  private interface Reader {
    Object read(@Nullable Object lua, ValuePath path);
  }

  private Scalars() {}

  /** Converts a Java value to Lua's form, or returns null if it is not a scalar. */
  static @Nullable Object toLua(Object java, ValuePath path) {
    if (java instanceof Double || java instanceof Boolean) {
      return java;
    } else if (java instanceof String || java instanceof Character || java instanceof UUID) {
      return LuaStrings.toLua(java.toString());
    } else if (java instanceof Integer
        || java instanceof Float
        || java instanceof Short
        || java instanceof Byte) {
      return ((Number) java).doubleValue();
    } else if (java instanceof Long whole) {
      double number = whole.doubleValue();
      if (number == LONG_LIMIT || (long) number != whole) {
        throw path.error("is " + whole + ", which no Lua number holds exactly; use a string");
      }
      return number;
    } else if (java instanceof BigDecimal number) {
      return Decimals.toLua(number, path);
    } else if (java instanceof Instant instant) {
      return Decimals.toLua(instant);
    } else if (java instanceof Duration duration) {
      return Decimals.toLua(duration);
    } else if (java instanceof byte[] bytes) {
      return LuaStrings.of(bytes);
    } else if (java instanceof Enum<?> constant) {
      return LuaStrings.toLua(constant.name());
    } else if (java instanceof EntityId id) {
      return Ids.format(id.value());
    } else if (java instanceof JobId id) {
      return Ids.format(id.value());
    } else if (java instanceof TimerId id) {
      return Ids.format(id.value());
    }
    return null;
  }

  /** Converts a Lua value to that Java type, or returns null if the type is not a scalar. */
  static @Nullable Object toJava(@Nullable Object lua, Class<?> type, ValuePath path) {
    Reader reader = READERS.get(type);
    if (reader != null) {
      return reader.read(lua, path);
    } else if (type.isEnum()) {
      return choose(lua, CONSTANTS.get(type), path);
    }
    return type == byte[].class && !(lua instanceof LuaTable)
        ? LuaStrings.bytesOf(as(String.class, lua, "a string", path))
        : null;
  }

  static boolean isScalar(Class<?> type) {
    return READERS.containsKey(type);
  }

  /**
   * The inverse of {@link Ids#format}, which is how scripts see the id of an entity, a job or a
   * timer. Any other spelling is an IllegalArgumentException.
   */
  public static long parseId(String text) {
    Long id = idOrNull(text);
    if (id == null) {
      throw new IllegalArgumentException(ValuePath.describe(text) + " is not " + AN_ID);
    }
    return id;
  }

  /** The choice that a Lua string names. */
  static <T> T choose(@Nullable Object lua, Map<String, T> choices, ValuePath path) {
    T choice = lua instanceof String name ? choices.get(name) : null;
    if (choice == null) {
      throw path.mismatch(
          lua,
          choices.keySet().stream()
              .map(StringLiterals::of)
              .collect(Collectors.joining(", ", "one of ", "")));
    }
    return choice;
  }

  static <T> T as(Class<T> type, @Nullable Object lua, String wanted, ValuePath path) {
    if (lua == null || !type.isInstance(lua)) {
      throw path.mismatch(lua, wanted);
    }
    return type.cast(lua);
  }

  private static Map<Class<?>, Reader> readers() {
    Map<Class<?>, Reader> readers = new HashMap<>();
    add(
        readers,
        (lua, at) -> as(Boolean.class, lua, "a boolean", at),
        boolean.class,
        Boolean.class);
    add(readers, (lua, at) -> (byte) whole(lua, Byte.MAX_VALUE, at), byte.class, Byte.class);
    add(readers, (lua, at) -> (short) whole(lua, Short.MAX_VALUE, at), short.class, Short.class);
    add(readers, (lua, at) -> (int) whole(lua, Integer.MAX_VALUE, at), int.class, Integer.class);
    add(readers, (lua, at) -> whole(lua, Long.MAX_VALUE, at), long.class, Long.class);
    add(readers, Scalars::toFloat, float.class, Float.class);
    add(readers, Scalars::toDouble, double.class, Double.class, Number.class);
    add(readers, Scalars::toChar, char.class, Character.class);
    add(readers, Scalars::toText, String.class);
    add(readers, Scalars::toUuid, UUID.class);
    add(readers, Decimals::toDecimal, BigDecimal.class);
    add(readers, Decimals::toInstant, Instant.class);
    add(readers, Decimals::toDuration, Duration.class);
    add(readers, (lua, at) -> new EntityId(id(lua, at)), EntityId.class);
    add(readers, (lua, at) -> new TimerId(id(lua, at)), TimerId.class);
    add(readers, (lua, at) -> new JobId(id(lua, at)), JobId.class);
    return readers;
  }

  private static void add(Map<Class<?>, Reader> readers, Reader reader, Class<?>... types) {
    for (Class<?> type : types) {
      readers.put(type, reader);
    }
  }

  private static long whole(@Nullable Object lua, long max, ValuePath path) {
    // The limit is a power of two, which a double holds even where it cannot hold the maximum.
    double limit = -(double) ~max;
    if (lua instanceof Double number
        && LuaNumbers.isWhole(number)
        && number >= -limit
        && number < limit) {
      return number.longValue();
    }
    throw path.mismatch(lua, "a whole number from " + ~max + " to " + max);
  }

  private static Double toDouble(@Nullable Object lua, ValuePath path) {
    return as(Double.class, lua, "a number", path);
  }

  private static float toFloat(@Nullable Object lua, ValuePath path) {
    Double number = toDouble(lua, path);
    if (Float.isInfinite(number.floatValue()) && !number.isInfinite()) {
      throw path.mismatch(lua, "in the range of a float");
    }
    return number.floatValue();
  }

  private static String toText(@Nullable Object lua, ValuePath path) {
    return LuaStrings.toJava(as(String.class, lua, "a string", path));
  }

  private static char toChar(@Nullable Object lua, ValuePath path) {
    String text = toText(lua, path);
    if (text.length() != 1) {
      throw path.mismatch(lua, "one character, up to U+FFFF");
    }
    return text.charAt(0);
  }

  private static UUID toUuid(@Nullable Object lua, ValuePath path) {
    String text = as(String.class, lua, "a UUID", path);
    UUID uuid;
    try {
      uuid = UUID.fromString(text);
    } catch (IllegalArgumentException e) {
      throw path.mismatch(lua, "a UUID");
    }
    // The JDK also takes the likes of 1-2-3-4-5.
    if (!uuid.toString().equalsIgnoreCase(text)) {
      throw path.mismatch(lua, "a UUID");
    }
    return uuid;
  }

  private static long id(@Nullable Object lua, ValuePath path) {
    Long id = lua instanceof String text ? idOrNull(text) : null;
    if (id == null) {
      throw path.mismatch(lua, AN_ID);
    }
    return id;
  }

  private static @Nullable Long idOrNull(String text) {
    try {
      long id = Ids.parse(text);
      // The parser also takes leading zeros.
      return Ids.format(id).equals(text) ? id : null;
    } catch (IllegalArgumentException e) {
      return null;
    }
  }
}
