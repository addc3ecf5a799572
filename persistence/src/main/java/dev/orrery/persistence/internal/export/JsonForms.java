package dev.orrery.persistence.internal.export;

import dev.orrery.EntityId;
import dev.orrery.TimerId;
import dev.orrery.internal.base.Ids;
import dev.orrery.persistence.internal.decode.SavedLayer;
import dev.orrery.persistence.internal.encode.ValueEncoder;
import dev.orrery.persistence.internal.pack.PackReader;
import dev.orrery.persistence.internal.value.Blob;
import dev.orrery.persistence.internal.value.EnumConstant;
import dev.orrery.persistence.internal.value.MalformedException;
import dev.orrery.persistence.internal.value.MapValue;
import dev.orrery.persistence.internal.value.Struct;
import java.lang.reflect.Array;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Says what a plain value is in JSON, one level at a time. */
final class JsonForms {
  private static final Set<Struct.Shape> IDS =
      Set.of(ValueEncoder.shapeOf(EntityId.class), ValueEncoder.shapeOf(TimerId.class));

  private final PackReader packs;

  JsonForms(PackReader packs) {
    this.packs = packs;
  }

  /** A list that works out each element as it is asked for. */
  static List<Object> listOf(int size, IntFunction<Object> element) {
    return new AbstractList<>() {
      @Override
      public Object get(int index) {
        return element.apply(index);
      }

      @Override
      public int size() {
        return size;
      }
    };
  }

  /**
   * The JSON form of a value: {@link JsonObject}, a list, a string, a number, a boolean or null.
   */
  @Nullable Object of(@Nullable Object value) {
    if (value instanceof Struct record) {
      return ofRecord(record);
    } else if (value instanceof EnumConstant constant) {
      return constant.name();
    } else if (value instanceof Character || value instanceof UUID) {
      return value.toString();
    } else if (value instanceof byte[] bytes) {
      return JsonObject.empty().with("@bytes", Base64.getEncoder().encodeToString(bytes));
    } else if (value instanceof MapValue pairs) {
      List<@Nullable Object> flat = pairs.keysAndValues();
      return listOf(flat.size() / 2, pair -> flat.subList(2 * pair, 2 * pair + 2));
    } else if (value instanceof Blob) {
      throw new MalformedException("has a blob where a value belongs");
    }
    return value;
  }

  private Object ofRecord(Struct record) {
    if (IDS.contains(record.shape) && record.any("value") instanceof Long id) {
      return Ids.format(id);
    }
    // No component's name has an @.
    JsonObject members = JsonObject.empty().with("@type", record.shape.name());
    if (record.shape.equals(ValueEncoder.REGION)) {
      return members.withParts(record, "box", "type").with("cells", cellsOf(record));
    } else if (record.shape.equals(ValueEncoder.TREE)) {
      List<JsonObject> lines = new ArrayList<>();
      new PopulationLines(record.struct("population"), null, packs).writeTo(lines::add);
      return members
          .with("root", Ids.format(record.whole("root")))
          .withParts(record, "takenInTick")
          .with("hash", Long.toHexString(record.whole("hash")))
          .with("lines", lines);
    }
    members.names().addAll(record.shape.parts());
    members.values().addAll(record.parts);
    return members;
  }

  private static List<Object> cellsOf(Struct region) {
    Object cells = SavedLayer.cellsOf(region);
    return listOf(Array.getLength(cells), index -> Array.get(cells, index));
  }
}
