package dev.orrery.persistence.format;

import dev.orrery.BooleanField;
import dev.orrery.DimensionView;
import dev.orrery.DoubleField;
import dev.orrery.DoubleLayer;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Fields;
import dev.orrery.FloatField;
import dev.orrery.Grid;
import dev.orrery.IntField;
import dev.orrery.IntLayer;
import dev.orrery.Layer;
import dev.orrery.ListField;
import dev.orrery.LongField;
import dev.orrery.MapField;
import dev.orrery.RefField;
import dev.orrery.Region;
import dev.orrery.ValueField;
import dev.orrery.persistence.format.Census.Member;
import dev.orrery.persistence.format.Run.Constant;
import dev.orrery.persistence.format.Run.Rec;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.AbstractMap.SimpleEntry;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the public API shows, in the form in which the second reader should find it. */
final class Shown {
  private Shown() {}

  static Member member(Entity entity) {
    return new Member(
        entity.kind().name(),
        entity.id().toString(),
        fields(entity, entity.kind().fields()),
        (String) value(entity.mount()),
        entity.riders().stream().map(rider -> rider.id().toString()).toList());
  }

  static Map<String, Object> fields(Fields owner, List<Field> fields) {
    Map<String, Object> values = new HashMap<>();
    fields.forEach(field -> values.put(field.name(), value(get(owner, field))));
    return values;
  }

  static Map<Object, Object> storage(Map<String, ?> storage) {
    Map<Object, Object> values = new HashMap<>();
    storage.forEach((key, value) -> values.put(key, value(value)));
    return values;
  }

  static Object value(Object value) {
    if (value instanceof Entity entity) {
      return entity.id().toString();
    } else if (value instanceof Enum<?> constant) {
      return new Constant(nameOf(constant.getDeclaringClass()), constant.name());
    } else if (value instanceof BitSet bits) {
      return ByteBuffer.wrap(bits.toByteArray());
    } else if (value instanceof Region region) {
      ByteBuffer cells = ByteBuffer.allocate(2 * region.toShorts().length);
      cells.order(ByteOrder.LITTLE_ENDIAN).asShortBuffer().put(region.toShorts());
      return new Rec(
          "orrery.Region", Map.of("box", value(region.box()), "type", "short", "cells", cells));
    } else if (value instanceof List<?> list) {
      return list.stream().map(Shown::value).toList();
    } else if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> new SimpleEntry<>(value(entry.getKey()), value(entry.getValue())))
          .toList();
    }
    return value instanceof Record record ? record(record) : value;
  }

  static double cell(DimensionView dimension, Layer layer, int x, int y, int z) {
    return layer instanceof IntLayer ints
        ? dimension.layer(ints).get(x, y, z)
        : dimension.layer((DoubleLayer) layer).get(x, y, z);
  }

  static Grid grid(DimensionView dimension, Layer layer) {
    return layer instanceof IntLayer ints
        ? dimension.layer(ints)
        : dimension.layer((DoubleLayer) layer);
  }

  private static Rec record(Record record) {
    Map<String, Object> parts = new LinkedHashMap<>();
    for (RecordComponent part : record.getClass().getRecordComponents()) {
      try {
        parts.put(part.getName(), value(part.getAccessor().invoke(record)));
      } catch (ReflectiveOperationException e) {
        throw new AssertionError(e);
      }
    }
    return new Rec(nameOf(record.getClass()), parts);
  }

  private static String nameOf(Class<?> type) {
    return (type.getPackageName().equals("dev.orrery") ? "orrery." : "") + type.getSimpleName();
  }

  private static Object get(Fields owner, Field field) {
    if (field instanceof BooleanField typed) return owner.get(typed);
    if (field instanceof IntField typed) return owner.get(typed);
    if (field instanceof LongField typed) return owner.get(typed);
    if (field instanceof FloatField typed) return owner.get(typed);
    if (field instanceof DoubleField typed) return owner.get(typed);
    if (field instanceof RefField typed) return owner.get(typed);
    if (field instanceof ListField<?> typed) return owner.get(typed);
    if (field instanceof MapField<?, ?> typed) return owner.get(typed);
    return owner.get((ValueField<?>) field);
  }
}
