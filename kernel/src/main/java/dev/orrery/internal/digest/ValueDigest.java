package dev.orrery.internal.digest;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.entity.CellValues;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.teleport.PackedTree;
import dev.orrery.internal.timer.Timer;
import dev.orrery.internal.value.SavedNames;
import dev.orrery.internal.value.SelfHashing;
import dev.orrery.internal.value.ValueHash;
import dev.orrery.internal.value.ValueSchema;
import dev.orrery.internal.value.ValueSchema.Category;
import dev.orrery.internal.value.ValueWalker;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hashes objects for the journal's checksum by their content, never by a {@code hashCode}. Only one
 * thread at a time may use it.
 *
 * <p>The order of sets, maps, and collections other than lists and deques does not count. An object
 * of an unknown class counts as a constant.
 */
public final class ValueDigest extends ValueWalker<ValueDigest.Partial> {
  /** How deep {@link #ofBounded} goes. */
  public static final int MAX_DEPTH = 10_000;

  /** How many parts {@link #ofBounded} reads. Sixteen characters or array cells count as one. */
  public static final long MAX_PARTS = 1 << 24;

  private static final int CELLS_IN_A_PART = 16;

  /** The order is a part of the journal's format, so a new tag goes at the end. */
  private enum Tag {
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
    TREE,
    INSTANT,
    DURATION;

    final long seed = Hasher.mix((ordinal() + 1) * Hasher.GOLDEN_GAMMA);

    long of(long content) {
      return Hasher.mix(seed ^ content);
    }
  }

  final Scope scope;

  /** The hash of the value that was finished last. */
  private long hash;

  private int maxDepth;
  private long partsLeft;

  /** A value of which some parts have been hashed. */
  static final class Partial extends Cursor {
    private final boolean isOrdered;
    private long state;

    Partial(long seed, Collection<?> parts, boolean isOrdered) {
      super(parts);
      this.isOrdered = isOrdered;
      state = seed;
    }

    void add(long part) {
      state = isOrdered ? Hasher.mix(state ^ part) + Hasher.GOLDEN_GAMMA : state + part;
    }
  }

  public ValueDigest(Scope scope) {
    this.scope = scope;
  }

  /** The hash of a value that the world holds, of any size and depth. */
  public long of(@Nullable Object value) {
    return digest(value, Integer.MAX_VALUE, Long.MAX_VALUE);
  }

  /**
   * The hash of any object. Objects that are past a limit, have a cycle or throw as they are read
   * all have one hash, since the hash of only some parts could depend on the order of a set.
   */
  public long ofBounded(@Nullable Object value) {
    try {
      return digest(value, MAX_DEPTH, MAX_PARTS);
    } catch (Throwable unreadable) {
      return Tag.TOO_LARGE.seed;
    }
  }

  private long digest(@Nullable Object value, int depthLimit, long partLimit) {
    maxDepth = depthLimit;
    partsLeft = partLimit;
    walk(start(value));
    return hash;
  }

  @Override
  protected @Nullable Partial visit(@Nullable Object part, Partial parent) {
    Partial inner = start(part);
    if (inner == null) {
      parent.add(hash);
    }
    return inner;
  }

  @Override
  protected void leave(Partial finished, @Nullable Partial parent) {
    hash = Hasher.mix(finished.state);
    if (parent != null) {
      parent.add(hash);
    }
  }

  @Override
  protected boolean shouldStop(Partial current) {
    if (current.depth() > maxDepth || --partsLeft < 0) {
      hash = Tag.TOO_LARGE.seed;
      return true;
    }
    return false;
  }

  /** Returns the cursor of a value with parts. For any other it sets {@link #hash}. */
  private @Nullable Partial start(@Nullable Object value) {
    if (value == null) {
      return leaf(Tag.NULL.seed);
    }
    return switch (Category.of(value)) {
      case TEXT -> leaf(ofText((String) value));
      case WHOLE -> leaf(Tag.WHOLE.of(((Number) value).longValue()));
      case REAL -> leaf(Tag.REAL.of(Double.doubleToLongBits(((Number) value).doubleValue())));
      case BOOLEAN -> leaf(Tag.BOOLEAN.of((boolean) value ? 1 : 0));
      case CHARACTER -> leaf(Tag.CHARACTER.of((char) value));
      case UUID -> leaf(ofUuid((UUID) value));
      case DECIMAL -> leaf(ofDecimal((BigDecimal) value));
      case INSTANT -> leaf(Tag.INSTANT.of(ValueHash.of(value)));
      case DURATION -> leaf(Tag.DURATION.of(ValueHash.of(value)));
      case ENUM -> leaf(ofConstant((Enum<?>) value));
      case BYTES, REGION -> leaf(ofSelfHashing((SelfHashing) value));
      case DECLARATION -> leaf(ofDeclaration(value));
      case LIST -> new Partial(Tag.SEQUENCE.seed, (List<?>) value, true);
      case MAP -> unordered((Map<?, ?>) value);
      case TREE -> new Partial(Tag.TREE.seed, partsOf((PackedTree) value), true);
      case RECORD -> {
        Scope.CoveredComponents shape = scope.shapeOf(value.getClass());
        yield ordered(shape.seed, shape.read(value));
      }
      case OUTCOME -> {
        // The reason of a failure is left out: it may hold an address or a thread's name.
        OutcomeValue<?> outcome = (OutcomeValue<?>) value;
        yield ordered(Tag.OUTCOME.seed, outcome.succeeded(), outcome.answer());
      }
      case UNION, OTHER -> startOther(value);
    };
  }

  /** Starts an object that a world cannot hold, but that a command may give to the host. */
  private @Nullable Partial startOther(Object value) {
    if (value instanceof BigInteger whole) {
      return leaf(ofDecimal(new BigDecimal(whole)));
    } else if (value instanceof Object[] array) {
      return ordered(Tag.SEQUENCE.seed, array);
    } else if (value.getClass().isArray()) {
      partsLeft -= Array.getLength(value) / CELLS_IN_A_PART;
      return leaf(ArrayHash.of(value, Array.getLength(value), Tag.NUMBERS.seed));
    } else if (value instanceof Collection<?> parts) {
      boolean isOrdered = parts instanceof List || parts instanceof Deque;
      return new Partial((isOrdered ? Tag.SEQUENCE : Tag.SET).seed, parts, isOrdered);
    } else if (value instanceof Map<?, ?> map) {
      return unordered(map);
    } else if (value instanceof Map.Entry<?, ?> entry) {
      return ordered(Tag.ENTRY.seed, entry.getKey(), entry.getValue());
    } else if (value instanceof Optional<?> optional) {
      return optional(optional.stream());
    } else if (value instanceof OptionalInt optional) {
      return optional(optional.stream().boxed());
    } else if (value instanceof OptionalLong optional) {
      return optional(optional.stream().boxed());
    } else if (value instanceof OptionalDouble optional) {
      return optional(optional.stream().boxed());
    }
    return leaf(Tag.UNKNOWN.seed);
  }

  /** Takes a tree apart. Its own hash will not do, which changes when its kinds get a new field. */
  private List<@Nullable Object> partsOf(PackedTree tree) {
    Population members = tree.members;
    List<@Nullable Object> parts = new ArrayList<>(List.of(tree.takenInTick));
    for (long address : members.tree(tree.root).toArray()) {
      EntityTable table = members.tableAt(address);
      long mount = members.idOfLink(members.links.mountOf(members.linkAt(address)));
      Collections.addAll(parts, table.kind.name(), members.idAt(address), mount);
      for (FieldDef field : scope.fieldsOf(DeclaredNames.kind(table.kind), table.kind)) {
        parts.add(field.name());
        CellValues.flatten(
            members, field, table.cell(field, RowAddress.row(address)), parts::add, parts::add);
      }
    }
    for (Timer timer : members.timers.all()) {
      Collections.addAll(
          parts, timer.id(), timer.dueTick(), members.idOfLink(timer.owner()), timer.value());
    }
    return parts;
  }

  private long ofText(String text) {
    partsLeft -= text.length() / CELLS_IN_A_PART;
    return Hasher.after(Tag.TEXT.seed).add(text).value();
  }

  private long ofSelfHashing(SelfHashing value) {
    partsLeft -= value.weight(MAX_PARTS) / CELLS_IN_A_PART;
    Hasher hasher = Hasher.after(Tag.OWN.seed);
    value.addTo(hasher);
    return hasher.value();
  }

  private static long ofDecimal(BigDecimal number) {
    return ValueSchema.isQuickToPrint(number)
        ? Hasher.after(Tag.DECIMAL.seed).add(number.toString()).value()
        : Tag.DECIMAL.of(ValueHash.of(number));
  }

  private static long ofUuid(UUID id) {
    return Hasher.mix(Tag.ID.of(id.getMostSignificantBits()) ^ id.getLeastSignificantBits());
  }

  private static long ofConstant(Enum<?> constant) {
    String type = SavedNames.of(constant.getDeclaringClass());
    return Hasher.after(Tag.CONSTANT.seed).add(type).add(constant.name()).value();
  }

  private static long ofDeclaration(Object declaration) {
    return Hasher.after(Tag.FIELD.seed).add(ValueSchema.nameOfDeclaration(declaration)).value();
  }

  private @Nullable Partial leaf(long ofLeaf) {
    hash = ofLeaf;
    return null;
  }

  private static Partial ordered(long seed, @Nullable Object... parts) {
    return new Partial(seed, Arrays.asList(parts), true);
  }

  /** A map's order does not count, since a reordering of its keys' components would change it. */
  private static Partial unordered(Map<?, ?> map) {
    return new Partial(Tag.SET.seed, map.entrySet(), false);
  }

  private static Partial optional(Stream<?> content) {
    return new Partial(Tag.OPTIONAL.seed, content.toList(), true);
  }
}
