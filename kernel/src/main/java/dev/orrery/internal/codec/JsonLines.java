package dev.orrery.internal.codec;

import dev.orrery.EntityId;
import dev.orrery.TimerId;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.codec.SaveDecoder.JsonSink;
import dev.orrery.internal.codec.SaveDecoder.JsonSink.Token;
import dev.orrery.internal.format.Blob;
import dev.orrery.internal.format.EnumConstant;
import dev.orrery.internal.format.MalformedException;
import dev.orrery.internal.format.MapValue;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.value.ValueWalker;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes one JSON object to each line. Its values may be of any depth. */
final class JsonLines extends ValueWalker<JsonLines.Container> {
  /**
   * A record with more values than this is spelled out once in a line. Otherwise a few dozen
   * records that each hold the last one twice would fill any disk.
   */
  private static final int MAX_REPEATED_VALUES = 1000;

  private static final Set<Struct.Shape> IDS =
      Set.of(ValueEncoder.shapeOf(EntityId.class), ValueEncoder.shapeOf(TimerId.class));

  private final JsonSink json;
  private final PageReader pages;

  /** The number of each large record that the line has had, among the line's objects. */
  private IdentityHashMap<Struct, Long> large = new IdentityHashMap<>();

  private long values;
  private long objects;

  /** An array or an object that is being written. */
  static final class Container extends Cursor {
    /** Null for an array. */
    private @Nullable List<String> names;

    private @Nullable Struct source;
    private long number;
    private long valuesBefore;

    Container(List<?> parts) {
      super(parts);
    }
  }

  JsonLines(JsonSink json, PageReader pages) {
    this.json = json;
    this.pages = pages;
  }

  void write(JsonObject line) {
    objects = 0;
    walk(start(line));
    json.write(Token.END_LINE, null);
    if (!large.isEmpty()) {
      large = new IdentityHashMap<>();
    }
  }

  @Override
  protected @Nullable Container visit(@Nullable Object part, Container parent) {
    if (parent.names != null) {
      json.write(Token.NAME, parent.names.get(parent.index()));
    }
    return start(part);
  }

  @Override
  protected void leave(Container finished, @Nullable Container parent) {
    json.write(finished.names == null ? Token.END_ARRAY : Token.END_OBJECT, null);
    if (finished.source != null && values - finished.valuesBefore > MAX_REPEATED_VALUES) {
      large.put(finished.source, finished.number);
    }
  }

  private @Nullable Container start(@Nullable Object value) {
    values++;
    Struct source = value instanceof Struct record ? record : null;
    Long earlier = source == null ? null : large.get(source);
    Object form = earlier == null ? formOf(value) : JsonObject.empty().with("@same", earlier);
    if (form instanceof JsonObject members) {
      Container object = new Container(members.values());
      object.names = members.names();
      object.source = source;
      object.number = objects++;
      object.valuesBefore = values;
      json.write(Token.START_OBJECT, null);
      return object;
    } else if (form instanceof List<?> list) {
      json.write(Token.START_ARRAY, null);
      return new Container(list);
    }
    json.write(Token.SCALAR, form);
    return null;
  }

  /**
   * The outermost level of a plain value in JSON: {@link JsonObject}, a list, a string, a number, a
   * boolean or null.
   */
  private @Nullable Object formOf(@Nullable Object value) {
    if (value instanceof Struct record) {
      return ofRecord(record);
    } else if (value instanceof EnumConstant constant) {
      return constant.name();
    } else if (value instanceof Character
        || value instanceof UUID
        || value instanceof BigDecimal
        || value instanceof Instant
        || value instanceof Duration) {
      return value.toString();
    } else if (value instanceof byte[] bytes) {
      return JsonObject.empty().with("@bytes", Base64.getEncoder().encodeToString(bytes));
    } else if (value instanceof MapValue pairs) {
      List<@Nullable Object> flat = pairs.keysAndValues();
      return JsonObject.listOf(flat.size() / 2, pair -> flat.subList(2 * pair, 2 * pair + 2));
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
      new PopulationLines(record.struct("population"), null, pages).writeTo(lines::add);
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
    return JsonObject.listOf(Array.getLength(cells), index -> Array.get(cells, index));
  }
}
