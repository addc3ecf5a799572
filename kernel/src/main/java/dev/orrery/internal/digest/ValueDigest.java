package dev.orrery.internal.digest;

import dev.orrery.Field;
import dev.orrery.Storage;
import dev.orrery.ValueList;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.teleport.PackedTree;
import dev.orrery.internal.value.SavedNames;
import dev.orrery.internal.value.SelfHashing;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Hashes objects by their content, never by a {@code hashCode}, and with no recursion. One thread
 * at a time may use it.
 *
 * <p>Sets, maps, and collections other than lists and deques count in no order. An object of a
 * class that it does not know counts as a constant.
 */
public final class ValueDigest {
  /** How deep {@link #ofBounded} goes. */
  public static final int MAX_DEPTH = 10_000;

  /** How many parts it reads. Sixteen letters or cells of an array count as one. */
  public static final long MAX_PARTS = 1 << 24;

  private static final int CELLS_IN_A_PART = 16;

  /** The order is a part of the journal's format, so a new sort goes at the end. */
  private enum Sort {
    NULL,
    UNKNOWN,
    TOO_LARGE,
    TEXT,
    WHOLE,
    REAL,
    BOOLEAN,
    CHARACTER,
    CONSTANT,
    ID,
    DECIMAL,
    FIELD,
    OWN,
    NUMBERS,
    SEQUENCE,
    SET,
    ENTRY,
    OPTIONAL,
    OUTCOME,
    TREE;

    final long seed = Hasher.mix((ordinal() + 1) * Hasher.GOLDEN_GAMMA);

    long of(long content) {
      return Hasher.mix(seed ^ content);
    }
  }

  final Scope scope;

  /** The hash of the last leaf. */
  private long leaf;

  private long partsLeft;

  /** A value of which some parts have been hashed. */
  private static final class Open {
    final Iterator<?> parts;
    final boolean inOrder;
    long state;
    int depth = 1;
    @Nullable Open parent;

    Open(long seed, Iterator<?> parts, boolean inOrder) {
      this.parts = parts;
      this.inOrder = inOrder;
      state = seed;
    }

    void add(long part) {
      state = inOrder ? Hasher.mix(state ^ part) + Hasher.GOLDEN_GAMMA : state + part;
    }
  }

  public ValueDigest(Scope scope) {
    this.scope = scope;
  }

  /** The hash of a value that the world holds, of any size and depth. */
  public long of(@Nullable Object value) {
    return walk(value, Integer.MAX_VALUE, Long.MAX_VALUE);
  }

  /**
   * The hash of any object. All that are past a limit, as one with a cycle is, or that throw as
   * they are read, have one hash: a part of one could depend on the order of a set.
   */
  public long ofBounded(@Nullable Object value) {
    try {
      return walk(value, MAX_DEPTH, MAX_PARTS);
    } catch (Throwable unreadable) {
      return Sort.TOO_LARGE.seed;
    }
  }

  private long walk(@Nullable Object value, int maxDepth, long maxParts) {
    partsLeft = maxParts;
    Open top = open(value);
    while (top != null) {
      if (top.depth > maxDepth || --partsLeft < 0) {
        return Sort.TOO_LARGE.seed;
      }
      if (top.parts.hasNext()) {
        Open inner = open(top.parts.next());
        if (inner != null) {
          inner.parent = top;
          inner.depth = top.depth + 1;
          top = inner;
          continue;
        }
      } else {
        leaf = Hasher.mix(top.state);
        top = top.parent;
      }
      if (top != null) {
        top.add(leaf);
      }
    }
    return leaf;
  }

  /** Opens a value that has parts. For any other it sets {@link #leaf}, and gives null. */
  private @Nullable Open open(@Nullable Object value) {
    if (value == null) {
      leaf = Sort.NULL.seed;
    } else if (value instanceof String text) {
      partsLeft -= text.length() / CELLS_IN_A_PART;
      leaf = Hasher.after(Sort.TEXT.seed).add(text).value();
    } else if (value instanceof Number number) {
      leaf = ofNumber(number);
    } else if (value instanceof Boolean flag) {
      leaf = Sort.BOOLEAN.of(flag ? 1 : 0);
    } else if (value instanceof Record record) {
      return openRecord(record);
    } else if (value instanceof Enum<?> constant) {
      String type = SavedNames.of(constant.getDeclaringClass());
      leaf = Hasher.after(Sort.CONSTANT.seed).add(type).add(constant.name()).value();
    } else if (value instanceof ValueList<?> list) {
      return new Open(Sort.SEQUENCE.seed, list.iterator(), true);
    } else {
      return openRare(value);
    }
    return null;
  }

  private static long ofNumber(Number number) {
    if (number instanceof Long
        || number instanceof Integer
        || number instanceof Short
        || number instanceof Byte) {
      return Sort.WHOLE.of(number.longValue());
    } else if (number instanceof Double || number instanceof Float) {
      return Sort.REAL.of(Double.doubleToLongBits(number.doubleValue()));
    } else if (number instanceof BigInteger || number instanceof BigDecimal) {
      return Hasher.after(Sort.DECIMAL.seed).add(number.toString()).value();
    }
    return Sort.UNKNOWN.seed;
  }

  private @Nullable Open openRecord(Record record) {
    if (record instanceof OutcomeValue<?> outcome) {
      // The words of a failure are left out: they may hold an address or a thread's name.
      return inOrder(Sort.OUTCOME.seed, outcome.succeeded(), outcome.answer());
    }
    RecordShape shape = scope.shapeOf(record.getClass());
    if (shape.isDeclaration) {
      leaf = ofDeclaration(record);
      return null;
    }
    @Nullable Object[] parts = new Object[shape.count()];
    for (int number = 0; number < parts.length; number++) {
      parts[number] = shape.part(record, number);
    }
    return inOrder(shape.seed, parts);
  }

  private static long ofDeclaration(Object declared) {
    String name = declared instanceof Field field ? field.name() : ((Storage<?>) declared).name();
    return Hasher.after(Sort.FIELD.seed).add(name).value();
  }

  private @Nullable Open openRare(Object value) {
    if (value instanceof Character letter) {
      leaf = Sort.CHARACTER.of(letter);
    } else if (value instanceof UUID id) {
      leaf = Hasher.mix(Sort.ID.of(id.getMostSignificantBits()) ^ id.getLeastSignificantBits());
    } else if (value instanceof PackedTree tree) {
      return new Open(Sort.TREE.seed, TreeParts.of(tree, scope).iterator(), true);
    } else if (value instanceof SelfHashing own) {
      partsLeft -= own.weight(MAX_PARTS) / CELLS_IN_A_PART;
      Hasher hasher = Hasher.after(Sort.OWN.seed);
      own.addTo(hasher);
      leaf = hasher.value();
    } else if (value instanceof Object[] array) {
      return inOrder(Sort.SEQUENCE.seed, array);
    } else if (value.getClass().isArray()) {
      partsLeft -= Array.getLength(value) / CELLS_IN_A_PART;
      leaf = ArrayHash.of(value, Array.getLength(value), Sort.NUMBERS.seed);
    } else {
      leaf = Sort.UNKNOWN.seed;
      return openContainer(value);
    }
    return null;
  }

  private static @Nullable Open openContainer(Object value) {
    if (value instanceof Collection<?> parts) {
      boolean inOrder = parts instanceof List || parts instanceof Deque;
      return new Open((inOrder ? Sort.SEQUENCE : Sort.SET).seed, parts.iterator(), inOrder);
    } else if (value instanceof Map<?, ?> map) {
      return new Open(Sort.SET.seed, map.entrySet().iterator(), false);
    } else if (value instanceof Map.Entry<?, ?> entry) {
      return inOrder(Sort.ENTRY.seed, entry.getKey(), entry.getValue());
    } else if (value instanceof Optional<?> optional) {
      return new Open(Sort.OPTIONAL.seed, optional.stream().iterator(), true);
    } else if (value instanceof OptionalInt optional) {
      return new Open(Sort.OPTIONAL.seed, optional.stream().iterator(), true);
    } else if (value instanceof OptionalLong optional) {
      return new Open(Sort.OPTIONAL.seed, optional.stream().iterator(), true);
    } else if (value instanceof OptionalDouble optional) {
      return new Open(Sort.OPTIONAL.seed, optional.stream().iterator(), true);
    }
    return null;
  }

  private static Open inOrder(long seed, @Nullable Object... parts) {
    return new Open(seed, Arrays.asList(parts).iterator(), true);
  }
}
