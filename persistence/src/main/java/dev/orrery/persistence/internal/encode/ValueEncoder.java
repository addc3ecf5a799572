package dev.orrery.persistence.internal.encode;

import dev.orrery.Field;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.entity.StoredList;
import dev.orrery.internal.entity.StoredMap;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.layer.CellBlock;
import dev.orrery.internal.layer.CellType;
import dev.orrery.internal.teleport.PackedTree;
import dev.orrery.internal.value.Bytes;
import dev.orrery.internal.value.RecordParts;
import dev.orrery.internal.value.SavedNames;
import dev.orrery.persistence.internal.value.Blob;
import dev.orrery.persistence.internal.value.ByteSink;
import dev.orrery.persistence.internal.value.Constant;
import dev.orrery.persistence.internal.value.Pairs;
import dev.orrery.persistence.internal.value.ShapeDictionary;
import dev.orrery.persistence.internal.value.Struct;
import dev.orrery.persistence.internal.value.ValueWriter;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns what a world holds into plain values, a level at a time. */
public final class ValueEncoder {

  public static final Struct.Shape REGION =
      new Struct.Shape(SavedNames.OWN + "Region", "box", "type", "cells");
  public static final Struct.Shape TREE =
      new Struct.Shape(SavedNames.OWN + "Tree", "root", "takenInTick", "hash", "population");
  private static final Struct.Shape OUTCOME =
      new Struct.Shape(SavedNames.OWN + "Outcome", "status", "answer", "reason");

  private static final ClassValue<Struct.Shape> SHAPES =
      new ClassValue<>() {
        @Override
        protected Struct.Shape computeValue(Class<?> type) {
          return new Struct.Shape(
              SavedNames.of(type),
              Arrays.stream(type.getRecordComponents()).map(RecordComponent::getName).toList());
        }
      };

  private ValueEncoder() {}

  /** A writer for anything that a world holds. */
  public static ValueWriter writerTo(ByteSink sink) {
    return new ValueWriter(sink, ValueEncoder::unfold, ShapeDictionary.NONE);
  }

  public static Struct.Shape shapeOf(Class<?> record) {
    return SHAPES.get(record);
  }

  static Object unfold(Object value) {
    if (value instanceof Struct || value instanceof Blob || value instanceof byte[]) {
      return value;
    } else if (value instanceof Enum<?> constant) {
      return new Constant(SavedNames.of(constant.getDeclaringClass()), constant.name());
    } else if (value instanceof Field field) {
      return field.name();
    } else if (value instanceof StorageDef<?> storage) {
      return storage.name();
    } else if (value instanceof OutcomeValue<?> ending) {
      return OUTCOME.of(ending.status(), ending.answer(), ending.reason());
    } else if (value instanceof Record) {
      RecordParts parts = RecordParts.of(value.getClass());
      @Nullable Object[] values = new Object[parts.count()];
      for (int i = 0; i < values.length; i++) {
        values[i] = parts.part(value, i);
      }
      return SHAPES.get(value.getClass()).of(values);
    }
    return value instanceof List ? value : unfoldOwn(value);
  }

  private static Object unfoldOwn(Object value) {
    if (value instanceof StoredList list) {
      return list.items;
    } else if (value instanceof StoredMap map) {
      List<@Nullable Object> flat = new ArrayList<>();
      map.entries.forEach((key, held) -> Collections.addAll(flat, key, held));
      return new Pairs(flat);
    } else if (value instanceof Bytes bytes) {
      return bytes.toArray();
    } else if (value instanceof CellBlock region) {
      return REGION.of(
          region.box(), CellType.of(region.cells).toString(), ByteSink.bytesOf(region.cells));
    } else if (value instanceof PackedTree tree) {
      return TREE.of(
          tree.members.idAt(tree.root),
          tree.takenInTick,
          tree.hash,
          new TableEncoder(Pages.IN_LINE).population(tree.members));
    }
    throw new IllegalStateException(
        "an unchecked cast has put a " + value.getClass().getName() + " into the world");
  }
}
