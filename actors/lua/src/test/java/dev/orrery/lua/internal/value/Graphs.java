package dev.orrery.lua.internal.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Value graphs for tests. */
final class Graphs {
  static final int DEEPEST = 10_000;

  private static final double[] EDGES = {
    0,
    -0.0,
    0.1,
    1e15,
    1e-4,
    1e-5,
    1e23,
    0x1p53,
    2e-3,
    Double.MIN_VALUE,
    Double.MIN_NORMAL,
    Double.MAX_VALUE,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY
  };
  private static final List<String> WORDS =
      List.of(
          "",
          "a",
          "b",
          "end",
          "nil",
          "inf",
          "nan",
          "1",
          "_x1",
          "a b",
          "\"\\",
          "\n1",
          LuaStrings.toLua("é€😀"));

  private Graphs() {}

  /** Checks a property for some seeds, and names the one that fails. */
  static void forSeeds(int count, Consumer<Random> property) {
    for (long seed = 0; seed < count; seed++) {
      try {
        property.accept(new Random(new SplittableRandom(seed).nextLong()));
      } catch (RuntimeException | AssertionError e) {
        throw new AssertionError("failed with seed " + seed, e);
      }
    }
  }

  /** A table of keys and values in turn. */
  static LuaTable table(Object... entries) {
    LuaTable table = new LuaTable();
    for (int i = 0; i < entries.length; i += 2) {
      table.put(entries[i], entries[i + 1]);
    }
    return table;
  }

  /** Tables in tables, each of which holds the next that many times. */
  static LuaTable nested(int depth, int width) {
    Object inner = true;
    for (int i = 0; i < depth; i++) {
      LuaTable outer = new LuaTable();
      outer.array.addAll(Collections.nCopies(width, inner));
      inner = outer;
    }
    return (LuaTable) inner;
  }

  static double number(Random random) {
    return switch (random.nextInt(5)) {
      case 0 -> EDGES[random.nextInt(EDGES.length)];
      case 1 -> Double.longBitsToDouble(random.nextLong());
      case 2 -> (random.nextLong() >> random.nextInt(64)) / Math.pow(10, random.nextInt(9));
      case 3 -> random.nextDouble();
      default -> random.nextInt(10) - 2;
    };
  }

  static String string(Random random) {
    StringBuilder bytes = new StringBuilder(WORDS.get(random.nextInt(WORDS.size())));
    while (random.nextBoolean()) {
      bytes.append((char) random.nextInt(256));
      if (random.nextBoolean()) {
        bytes.append(
            LuaStrings.toLua(Character.toString(random.nextInt(0x110000) >> random.nextInt(12))));
      }
    }
    return bytes.toString();
  }

  /** A graph with sharing, cycles and metatables. */
  static LuaTable random(Random random) {
    List<LuaTable> tables = Stream.generate(LuaTable::new).limit(1L + random.nextInt(8)).toList();
    for (LuaTable table : tables) {
      table.metatable = random.nextInt(4) == 0 ? string(random) : null;
      Set<Object> keys = new LinkedHashSet<>();
      IntStream.rangeClosed(1, random.nextInt(4)).forEach(i -> keys.add((double) i));
      for (int i = random.nextInt(6); i > 0; i--) {
        Object key = scalar(random);
        keys.add(key instanceof Double n && (n.isNaN() || n == 0) ? 0.0 : key);
      }
      for (Object key : keys) {
        table.put(
            key,
            random.nextInt(3) == 0 ? tables.get(random.nextInt(tables.size())) : scalar(random));
      }
    }
    return tables.get(0);
  }

  /** An equal graph, with its entries in another order and split in another way. */
  static Object shuffled(Object value, Random random, IdentityHashMap<LuaTable, LuaTable> copies) {
    if (!(value instanceof LuaTable table)) {
      return value;
    } else if (copies.containsKey(table)) {
      return copies.get(table);
    }
    LuaTable copy = new LuaTable();
    copies.put(table, copy);
    copy.metatable = table.metatable;
    List<Map.Entry<Object, Object>> entries = new ArrayList<>(entriesOf(table).entrySet());
    Collections.shuffle(entries, random);
    entries.forEach(each -> copy.put(each.getKey(), shuffled(each.getValue(), random, copies)));
    return copy;
  }

  /** Checks that two graphs have the same data, and the same sharing. */
  static void assertSame(
      @Nullable Object actual, Object expected, Map<LuaTable, LuaTable> matched) {
    if (!(expected instanceof LuaTable wanted) || !(actual instanceof LuaTable found)) {
      assertThat(actual).isEqualTo(expected);
    } else if (matched.containsKey(wanted)) {
      assertThat(found).isSameAs(matched.get(wanted));
    } else {
      assertThat(matched.values()).doesNotContain(found);
      matched.put(wanted, found);
      assertThat(found.metatable).isEqualTo(wanted.metatable);
      Map<Object, Object> entries = entriesOf(found);
      assertThat(entries.keySet()).isEqualTo(entriesOf(wanted).keySet());
      wanted.forEach((key, value) -> assertSame(entries.get(key), value, matched));
    }
  }

  private static Map<Object, Object> entriesOf(LuaTable table) {
    Map<Object, Object> entries = new LinkedHashMap<>();
    table.forEach(entries::put);
    return entries;
  }

  private static Object scalar(Random random) {
    return switch (random.nextInt(5)) {
      case 0 -> random.nextBoolean();
      case 1, 2 -> number(random);
      default -> string(random);
    };
  }
}
