package dev.orrery.oracle;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * A copy of every field, list and map that can be reached from an object of the oracle. It knows
 * nothing of what they mean, so it cannot forget to undo something.
 */
final class Checkpoint {
  private static final Map<Class<?>, List<Field>> FIELDS = new ConcurrentHashMap<>();

  private final List<Runnable> restorers = new ArrayList<>();
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<Object> unvisited = new ArrayDeque<>();

  Checkpoint(Object root) {
    reach(root);
    while (!unvisited.isEmpty()) {
      Object next = unvisited.pop();
      if (next instanceof List<?> list) {
        save(list);
      } else if (next instanceof Map<?, ?> map) {
        save(map);
      } else {
        saveFields(next);
      }
    }
  }

  void restore() {
    restorers.forEach(Runnable::run);
  }

  private void reach(Object value) {
    boolean constant =
        value == null
            || value instanceof String
            || value instanceof Number
            || value instanceof Boolean
            || value instanceof Enum<?>;
    if (!constant && !(value instanceof Coverage) && seen.add(value)) {
      unvisited.push(value);
    }
  }

  private <T> void save(List<T> list) {
    List<T> copy = new ArrayList<>(list);
    copy.forEach(this::reach);
    if (list instanceof ArrayList) {
      restorers.add(
          () -> {
            list.clear();
            list.addAll(copy);
          });
    }
  }

  private <K, V> void save(Map<K, V> map) {
    List<K> keys = new ArrayList<>(map.keySet());
    List<V> values = new ArrayList<>(map.values());
    keys.forEach(this::reach);
    values.forEach(this::reach);
    restorers.add(
        () -> {
          map.clear();
          for (int i = 0; i < keys.size(); i++) {
            map.put(keys.get(i), values.get(i));
          }
        });
  }

  private void saveFields(Object object) {
    for (Field field : FIELDS.computeIfAbsent(object.getClass(), Checkpoint::fieldsOf)) {
      try {
        Object value = field.get(object);
        reach(value);
        if (!Modifier.isFinal(field.getModifiers())) {
          restorers.add(() -> set(field, object, value));
        }
      } catch (IllegalAccessException e) {
        throw new LinkageError(field.toString(), e);
      }
    }
  }

  private static void set(Field field, Object object, Object value) {
    try {
      field.set(object, value);
    } catch (IllegalAccessException e) {
      throw new LinkageError(field.toString(), e);
    }
  }

  private static List<Field> fieldsOf(Class<?> type) {
    List<Field> fields =
        Stream.of(type.getDeclaredFields())
            .filter(field -> !Modifier.isStatic(field.getModifiers()))
            .toList();
    fields.forEach(field -> field.setAccessible(true));
    return fields;
  }
}
