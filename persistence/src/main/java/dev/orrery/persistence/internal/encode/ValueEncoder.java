package dev.orrery.persistence.internal.encode;

import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.entity.StoredList;
import dev.orrery.internal.entity.StoredMap;
import dev.orrery.internal.layer.CellBlock;
import dev.orrery.internal.layer.CellType;
import dev.orrery.internal.teleport.PackedTree;
import dev.orrery.internal.value.Bytes;
import dev.orrery.internal.value.SavedNames;
import dev.orrery.internal.value.ValueSchema;
import dev.orrery.internal.value.ValueSchema.Category;
import dev.orrery.persistence.internal.value.Blob;
import dev.orrery.persistence.internal.value.ByteSink;
import dev.orrery.persistence.internal.value.EnumConstant;
import dev.orrery.persistence.internal.value.MapValue;
import dev.orrery.persistence.internal.value.ShapeDictionary;
import dev.orrery.persistence.internal.value.Struct;
import dev.orrery.persistence.internal.value.ValueWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns what a world holds into the plain values of the save format, one level at a time. */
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
          return new Struct.Shape(SavedNames.of(type), ValueSchema.of(type).componentNames());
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

  /** The outermost level of a value as a plain value. {@link ValueWriter} writes scalars itself. */
  static Object unfold(Object value) {
    return switch (Category.of(value)) {
      case TEXT, WHOLE, REAL, BOOLEAN, CHARACTER, UUID, LIST -> value;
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
        new TableEncoder(Pages.IN_LINE).population(tree.members));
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
      List<@Nullable Object> flat = new ArrayList<>();
      map.entries.forEach((key, held) -> Collections.addAll(flat, key, held));
      return new MapValue(flat);
    }
    throw ValueSchema.notAValue(value);
  }
}
