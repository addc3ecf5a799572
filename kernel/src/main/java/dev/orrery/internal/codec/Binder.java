package dev.orrery.internal.codec;

import dev.orrery.Upgrade;
import dev.orrery.ValueList;
import dev.orrery.ValueMap;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.codec.SaveDecoder.MismatchException;
import dev.orrery.internal.format.EnumConstant;
import dev.orrery.internal.format.MalformedException;
import dev.orrery.internal.format.MapValue;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.model.Versions;
import dev.orrery.internal.value.Bytes;
import dev.orrery.internal.value.Codec;
import dev.orrery.internal.value.SavedNames;
import dev.orrery.internal.value.ValueSchema.Category;
import dev.orrery.internal.value.ValueWalker;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes objects from the plain values of a save, guided by the types that the model declares. A
 * name in a save only picks among those types, and never loads a class.
 */
final class Binder extends ValueWalker<Binder.Partial> {
  /** Stands for a value that an upgrade has dropped, or that held one. */
  static final Object DROPPED = new Object();

  /** The classes of numbers, narrowest first. {@link #widen} has the steps that lose precision. */
  private static final List<Class<?>> NUMBERS =
      List.of(Byte.class, Short.class, Integer.class, Long.class, Float.class, Double.class);

  private static final ClassValue<Class<?>> BOXED =
      new ClassValue<>() {
        @Override
        protected Class<?> computeValue(Class<?> type) {
          return Codec.boxed(type);
        }
      };

  private final UpgradeMapping upgrades;
  private final BuiltInValues builtIns;
  private final Map<Class<?>, Map<String, Class<?>>> candidates = new HashMap<>();
  private final Map<Class<?>, Map<Struct.Shape, RecordPlan>> plans = new HashMap<>();

  /** The object made of each plain value, so that what was shared when saved is shared again. */
  private IdentityHashMap<Object, Object> made = new IdentityHashMap<>();

  /** Custom readers, by the declared class whose values they make. */
  final Map<Class<?>, Function<Object, Object>> readers = new HashMap<>(0);

  /** A record, a list or a map of which some parts are bound. */
  static final class Partial extends Cursor {
    private final Object node;

    /** Null for a list or a map. */
    private final @Nullable RecordPlan plan;

    /** The slots that the parts fill in turn: that of a list's elements, or a map's two. */
    private final List<Slot> slots;

    private final List<@Nullable Object> values;
    private @Nullable Object result;

    Partial(Object node, List<?> parts, @Nullable RecordPlan plan, List<Slot> slots) {
      super(parts);
      this.node = node;
      this.plan = plan;
      this.slots = slots;
      values = new ArrayList<>(parts.size());
    }
  }

  Binder(StateDecoder decoder) {
    upgrades = decoder.upgrades;
    builtIns = new BuiltInValues(decoder);
  }

  /** Forgets the objects made so far. No later value may point back to them. */
  void forget() {
    // Clearing it would cost as much as the most that it has ever held.
    made = made.isEmpty() ? made : new IdentityHashMap<>();
  }

  /** Makes the object for a plain value in a slot, or gives {@link #DROPPED}. */
  @Nullable Object bind(@Nullable Object node, Slot slot) {
    Object value = start(node, slot);
    if (value instanceof Partial outermost) {
      walk(outermost);
      return outermost.result;
    }
    return value;
  }

  /** Binds values of one class, and leaves out those that are dropped. */
  <T> Stream<T> bindAll(List<?> nodes, Class<T> type, String purpose) {
    Slot slot = Slot.of(type, purpose);
    return nodes.stream()
        .map(node -> bind(node, slot))
        .filter(value -> value != DROPPED)
        .map(value -> Struct.as(type, value, purpose));
  }

  /** Binds a value that no later one points back to. */
  @Nullable Object bindAlone(@Nullable Object node, Slot slot) {
    try {
      return bind(node, slot);
    } finally {
      forget();
    }
  }

  @Override
  protected @Nullable Partial visit(@Nullable Object part, Partial parent) {
    Slot slot =
        parent.plan == null
            ? parent.slots.get(parent.index() % parent.slots.size())
            : parent.plan.slots[parent.index()];
    Object value = slot == null ? null : start(part, slot);
    if (value instanceof Partial inner) {
      return inner;
    }
    parent.values.add(value);
    return null;
  }

  @Override
  protected void leave(Partial finished, @Nullable Partial parent) {
    finished.result = finish(finished);
    if (parent != null) {
      parent.values.add(finished.result);
    }
  }

  private Object finish(Partial done) {
    if (done.node instanceof MapValue) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      for (int i = 0; i < done.values.size(); i += 2) {
        putEntry(entries, done.values.get(i), done.values.get(i + 1), done.slots.get(0));
      }
      return ValueMap.copyOf(entries);
    } else if (done.plan == null) {
      done.values.removeIf(value -> value == DROPPED);
      return ValueList.copyOf(done.values);
    }
    Object record = holdsDropped(done.values) ? DROPPED : done.plan.make(done.values);
    made.put(done.node, record);
    return record;
  }

  /** Adds a bound entry to a map, unless an upgrade has dropped its key or its value. */
  static void putEntry(
      Map<Object, Object> map, @Nullable Object key, @Nullable Object value, Slot slot) {
    if (key == null || value == null) {
      throw new MalformedException("has a map with a null in " + Names.quote(slot.name()));
    }
    if (key != DROPPED && value != DROPPED && map.put(key, value) != null) {
      throw new MismatchException(
          "two keys of a map in %s would both become %s".formatted(Names.quote(slot.name()), key));
    }
  }

  private static boolean holdsDropped(List<@Nullable Object> values) {
    for (Object value : values) {
      if (value == DROPPED) {
        return true;
      }
    }
    return false;
  }

  /** Returns the object, or a {@link Partial} if its parts are yet to be bound. */
  private @Nullable Object start(@Nullable Object node, Slot slot) {
    Class<?> type = slot.raw();
    if (node == null && !type.isPrimitive()) {
      return null;
    } else if (node != null && !readers.isEmpty() && readers.containsKey(type)) {
      return read(node, type);
    } else if (node instanceof Struct struct) {
      return type.isInstance(made.get(node)) ? made.get(node) : startRecord(struct, slot);
    } else if (node instanceof EnumConstant constant) {
      return constant(constant, slot);
    } else if (node instanceof List<?> list && (type == ValueList.class || type == List.class)) {
      return new Partial(node, list, null, List.of(slot.argument(0)));
    } else if (node instanceof MapValue map && type == ValueMap.class) {
      return new Partial(
          node, map.keysAndValues(), null, List.of(slot.argument(0), slot.argument(1)));
    } else if (node instanceof byte[] bytes && type == Bytes.class) {
      return made.computeIfAbsent(node, unused -> new Bytes(bytes));
    }
    return scalar(node, slot);
  }

  private Object read(Object node, Class<?> type) {
    Object value = made.get(node);
    if (!type.isInstance(value)) {
      value = Objects.requireNonNull(readers.get(type)).apply(node);
      if (node instanceof Struct && type != Object.class) {
        made.put(node, value);
      }
    }
    return Objects.requireNonNull(value);
  }

  private Object startRecord(Struct struct, Slot slot) {
    Object special = builtIns.bind(struct, slot);
    if (special != null) {
      made.put(struct, special);
      return special;
    }
    Class<?> type = classFor(struct.shape.name(), slot, Class::isRecord);
    if (type == null) {
      return DROPPED;
    }
    RecordPlan plan =
        plans
            .computeIfAbsent(type, unused -> new HashMap<>())
            .computeIfAbsent(struct.shape, shape -> new RecordPlan(shape, type, upgrades));
    return new Partial(struct, struct.parts, plan, List.of());
  }

  private Object constant(EnumConstant constant, Slot slot) {
    Class<?> type = classFor(constant.type(), slot, Class::isEnum);
    String name =
        upgrades
            .fateOf(
                Upgrade.Part.CONSTANT,
                constant.name(),
                new Versions.Owner(Upgrade.Part.CLASS, constant.type()))
            .name();
    if (type == null || name == null) {
      return DROPPED;
    }
    for (Object known : type.getEnumConstants()) {
      if (((Enum<?>) known).name().equals(name)) {
        return known;
      }
    }
    throw upgrades.unknown(Upgrade.Part.CONSTANT, SavedNames.of(type) + "." + name, "");
  }

  /** The class that a saved name means in a slot, or null if it was dropped. */
  private @Nullable Class<?> classFor(String savedName, Slot slot, Predicate<Class<?>> fits) {
    String name = upgrades.nameOf(Upgrade.Part.CLASS, savedName);
    Class<?> type =
        name == null
            ? null
            : candidates.computeIfAbsent(slot.raw(), builtIns::classesFor).get(name);
    if (name != null && (type == null || !fits.test(type))) {
      throw upgrades.unknown(Upgrade.Part.CLASS, name, " in " + Names.quote(slot.name()));
    }
    return type;
  }

  private Object scalar(@Nullable Object node, Slot slot) {
    Class<?> type = BOXED.get(slot.raw());
    if (node != null && node.getClass() == type) {
      return node;
    }
    Object wide = node instanceof Number number ? widen(number, type) : null;
    if (wide == null || !slot.widened()) {
      throw upgrades.changed(
          slot.part(), slot.name(), describe(node), slot.raw().getSimpleName(), wide != null);
    }
    return wide;
  }

  private static String describe(@Nullable Object node) {
    if (node instanceof MapValue) {
      return "a map";
    }
    return node == null
        ? "null"
        : node instanceof List ? "a list" : node.getClass().getSimpleName();
  }

  private static @Nullable Object widen(Number number, Class<?> type) {
    if (number instanceof BigDecimal) {
      return null;
    } else if (type == BigDecimal.class) {
      return Category.of(number) == Category.WHOLE ? BigDecimal.valueOf(number.longValue()) : null;
    }
    boolean loses = number instanceof Long || (number instanceof Integer && type == Float.class);
    if (loses || NUMBERS.indexOf(type) <= NUMBERS.indexOf(number.getClass())) {
      return null;
    }
    return List.<Object>of(
            number.byteValue(),
            number.shortValue(),
            number.intValue(),
            number.longValue(),
            number.floatValue(),
            number.doubleValue())
        .get(NUMBERS.indexOf(type));
  }
}
