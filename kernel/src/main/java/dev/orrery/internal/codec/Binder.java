package dev.orrery.internal.codec;

import dev.orrery.Upgrade;
import dev.orrery.ValueList;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.format.EnumConstant;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.model.Versions;
import dev.orrery.internal.value.Bytes;
import dev.orrery.internal.value.Codec;
import dev.orrery.internal.value.SavedNames;
import dev.orrery.internal.value.ValueWalker;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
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

  /** A record or a list of which some parts are bound. */
  static final class Partial extends Cursor {
    private final Object node;

    /** Null for a list. */
    private final @Nullable RecordPlan plan;

    /** The slot of a list's elements. */
    private final Slot element;

    private final List<@Nullable Object> values;
    private @Nullable Object result;

    Partial(Object node, List<?> parts, @Nullable RecordPlan plan, Slot element) {
      super(parts);
      this.node = node;
      this.plan = plan;
      this.element = element;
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
    Slot slot = parent.plan == null ? parent.element : parent.plan.slots[parent.index()];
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
    if (done.plan == null) {
      done.values.removeIf(value -> value == DROPPED);
      return ValueList.copyOf(done.values);
    }
    Object record = holdsDropped(done.values) ? DROPPED : done.plan.make(done.values);
    made.put(done.node, record);
    return record;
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
      Slot element = slot.holding(((ParameterizedType) slot.type()).getActualTypeArguments()[0]);
      return new Partial(node, list, null, element);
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
    return new Partial(struct, struct.parts, plan, slot);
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
      String saved =
          node == null ? "null" : node instanceof List ? "a list" : node.getClass().getSimpleName();
      throw upgrades.changed(
          slot.part(), slot.name(), saved, slot.raw().getSimpleName(), wide != null);
    }
    return wide;
  }

  private static @Nullable Object widen(Number number, Class<?> type) {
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
