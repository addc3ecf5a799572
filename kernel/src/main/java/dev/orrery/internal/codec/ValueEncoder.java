package dev.orrery.internal.codec;

import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.entity.StoredList;
import dev.orrery.internal.entity.StoredMap;
import dev.orrery.internal.format.Blob;
import dev.orrery.internal.format.ByteSink;
import dev.orrery.internal.format.EnumConstant;
import dev.orrery.internal.format.MapValue;
import dev.orrery.internal.format.ShapeDictionary;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.format.ValueWriter;
import dev.orrery.internal.layer.CellBlock;
import dev.orrery.internal.layer.CellType;
import dev.orrery.internal.teleport.PackedTree;
import dev.orrery.internal.value.Bytes;
import dev.orrery.internal.value.SavedNames;
import dev.orrery.internal.value.ValueSchema;
import dev.orrery.internal.value.ValueSchema.Category;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Turns what a world holds into the plain values of the save format, one level at a time. */
public final class ValueEncoder {

  static final Struct.Shape REGION =
      new Struct.Shape(SavedNames.OWN + "Region", "box", "type", "cells");
  static final Struct.Shape TREE =
      new Struct.Shape(SavedNames.OWN + "Tree", "root", "takenInTick", "hash", "population");
  private static final Struct.Shape OUTCOME =
      new Struct.Shape(SavedNames.OWN + "Outcome", "status", "answer", "reason");

  private static final ClassValue<Struct.Shape> SHAPES =
      new ClassValue<>() {
        @Override
        protected Struct.Shape computeValue(Class<?> type) {
          return new Struct.Shape(SavedNames.of(type), ValueSchema.of(type).componentNames());
        }
      };

  private ValueEncoder() {}

  /** A writer for anything that a world holds. */
  public static ValueWriter writerTo(ByteSink sink) {
    return new ValueWriter(sink, ValueEncoder::unfold, ShapeDictionary.NONE);
  }

  static Struct.Shape shapeOf(Class<?> record) {
    return SHAPES.get(record);
  }

  /** The outermost level of a value as a plain value. {@link ValueWriter} writes scalars itself. */
  static Object unfold(Object value) {
    return switch (Category.of(value)) {
      case TEXT, WHOLE, REAL, BOOLEAN, CHARACTER, UUID, DECIMAL, INSTANT, DURATION, LIST -> value;
      case MAP -> new MapValue(ValueSchema.keysAndValues((Map<?, ?>) value));
      case DECLARATION -> ValueSchema.nameOfDeclaration(value);
      case BYTES -> ((Bytes) value).toArray();
      case ENUM -> constant((Enum<?>) value);
      case REGION -> region((CellBlock) value);
      case TREE -> tree((PackedTree) value);
      case OUTCOME -> outcome((OutcomeValue<?>) value);
      case RECORD ->
          value instanceof Blob
              ? value
              : new Struct(
                  shapeOf(value.getClass()), ValueSchema.of(value.getClass()).components(value));
      case UNION, OTHER -> container(value);
    };
  }

  private static EnumConstant constant(Enum<?> constant) {
    return new EnumConstant(SavedNames.of(constant.getDeclaringClass()), constant.name());
  }

  private static Struct region(CellBlock region) {
    return REGION.of(
        region.box(), CellType.of(region.cells).toString(), ByteSink.bytesOf(region.cells));
  }

  private static Struct tree(PackedTree tree) {
    return TREE.of(
        tree.members.idAt(tree.root),
        tree.takenInTick,
        tree.hash,
        StateEncoder.IN_LINE.population(tree.members));
  }

  private static Struct outcome(OutcomeValue<?> outcome) {
    return OUTCOME.of(outcome.status(), outcome.answer(), outcome.reason());
  }

  /** A part of the format that is plain already, or the cell of a list field or a map field. */
  private static Object container(Object value) {
    if (value instanceof Struct || value instanceof byte[] || value instanceof List) {
      return value;
    } else if (value instanceof StoredList list) {
      return list.items;
    } else if (value instanceof StoredMap map) {
      return new MapValue(ValueSchema.keysAndValues(map.entries));
    }
    throw ValueSchema.notAValue(value);
  }
}
