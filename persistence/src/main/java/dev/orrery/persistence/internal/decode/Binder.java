package dev.orrery.persistence.internal.decode;

import dev.orrery.Upgrade;
import dev.orrery.ValueList;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.model.Versions;
import dev.orrery.internal.value.Bytes;
import dev.orrery.internal.value.Codec;
import dev.orrery.internal.value.SavedNames;
import dev.orrery.persistence.internal.value.Constant;
import dev.orrery.persistence.internal.value.Struct;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Makes objects of plain values, guided by the types that the model declares. A name in a save only
 * ever picks among those.
 */
final class Binder {
  /** Stands for a value that an upgrade has dropped, or that held one. */
  static final Object DROPPED = new Object();

  /** What {@link #start} gives for a value whose parts are yet to be bound. */
  private static final Object OPENED = new Object();

  /** Each holds every value of those before it, but for the exceptions in {@link #widen}. */
  private static final List<Class<?>> NUMBERS =
      List.of(Byte.class, Short.class, Integer.class, Long.class, Float.class, Double.class);

  private static final ClassValue<Class<?>> BOXED =
      new ClassValue<>() {
        @Override
        protected Class<?> computeValue(Class<?> type) {
          return Codec.boxed(type);
        }
      };

  private final UpgradeMapping translation;
  private final BuiltInValues own;
  private final Map<Class<?>, Map<String, Class<?>>> candidates = new HashMap<>();
  private final Map<Class<?>, Map<Struct.Shape, RecordPlan>> plans = new HashMap<>();

  /** What was one object in the saved world is one again. */
  private IdentityHashMap<Object, Object> made = new IdentityHashMap<>();

  /** What makes the values of some types in place of the usual rules. */
  final Map<Class<?>, Function<Object, Object>> readers = new HashMap<>(0);

  /** A record, or with no plan a list, of which some parts are bound. */
  private record Open(
      Object node,
      List<?> parts,
      @Nullable RecordPlan plan,
      Slot element,
      List<@Nullable Object> values) {}

  Binder(UpgradeMapping translation, Function<Binder, BuiltInValues> own) {
    this.translation = translation;
    this.own = own.apply(this);
  }

  /** Lets go of the values so far. No later one may point back to them. */
  void forget() {
    // Clearing it would cost as much as the most that it has ever held.
    made = made.isEmpty() ? made : new IdentityHashMap<>();
  }

  @Nullable Object bind(@Nullable Object node, Slot slot) {
    Deque<Open> open = new ArrayDeque<>(0);
    Object value = start(node, slot, open);
    while (!open.isEmpty()) {
      Open top = open.element();
      if (value != OPENED) {
        top.values.add(value);
      }
      int next = top.values.size();
      if (next == top.parts.size()) {
        value = close(open.pop());
      } else {
        Slot part = top.plan == null ? top.element : top.plan.slots[next];
        value = part == null ? null : start(top.parts.get(next), part, open);
      }
    }
    return value;
  }

  private Object close(Open done) {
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

  private @Nullable Object start(@Nullable Object node, Slot slot, Deque<Open> open) {
    Class<?> type = slot.raw();
    if (node == null && !type.isPrimitive()) {
      return null;
    } else if (node != null && !readers.isEmpty() && readers.containsKey(type)) {
      return read(node, type);
    } else if (node instanceof Struct struct) {
      return type.isInstance(made.get(node)) ? made.get(node) : startRecord(struct, slot, open);
    } else if (node instanceof Constant constant) {
      return constant(constant, slot);
    } else if (node instanceof List<?> list && (type == ValueList.class || type == List.class)) {
      Slot element = slot.holding(((ParameterizedType) slot.type()).getActualTypeArguments()[0]);
      open.push(new Open(node, list, null, element, new ArrayList<>(list.size())));
      return OPENED;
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

  private Object startRecord(Struct struct, Slot slot, Deque<Open> open) {
    Object special = own.bind(struct, slot);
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
            .computeIfAbsent(struct.shape, shape -> new RecordPlan(shape, type, translation));
    open.push(new Open(struct, struct.parts, plan, slot, new ArrayList<>(struct.parts.size())));
    return OPENED;
  }

  private Object constant(Constant constant, Slot slot) {
    Class<?> type = classFor(constant.type(), slot, Class::isEnum);
    String name =
        translation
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
    throw translation.unknown(Upgrade.Part.CONSTANT, SavedNames.of(type) + "." + name, "");
  }

  /** The class that a saved name means in a slot, or null if it was dropped. */
  private @Nullable Class<?> classFor(String savedName, Slot slot, Predicate<Class<?>> fits) {
    String name = translation.nameOf(Upgrade.Part.CLASS, savedName);
    Class<?> type =
        name == null ? null : candidates.computeIfAbsent(slot.raw(), own::classesFor).get(name);
    if (name != null && (type == null || !fits.test(type))) {
      throw translation.unknown(Upgrade.Part.CLASS, name, " in " + Names.quote(slot.name()));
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
      throw translation.changed(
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
