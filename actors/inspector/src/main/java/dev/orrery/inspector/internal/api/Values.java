package dev.orrery.inspector.internal.api;

import dev.orrery.EntityId;
import dev.orrery.TimerId;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.StoredList;
import dev.orrery.internal.entity.StoredMap;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.value.Bytes;
import dev.orrery.internal.value.Schema;
import dev.orrery.internal.value.Schema.Category;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns what the world stores into plain data, cut to a size. It shows stored forms, so that no
 * codec of the model's runs on the inspector's threads.
 */
public final class Values {
  private static final int MAX_ITEMS = 100;
  private static final int MAX_TEXT = 2_000;
  private static final int MAX_DEPTH = 16;

  // Weights are roughly bytes of JSON.
  private static final int MAX_WEIGHT_OF_A_VALUE = 32 << 10;
  private static final int MAX_WEIGHT = 1 << 20;
  private static final int WEIGHT_OF_A_PART = 16;

  /** The key that counts what is left out. No component's name has an @. */
  private static final String MORE = "@more";

  private static final Map<String, Integer> OMITTED = Map.of(MORE, 1);

  private long weight;
  private long weightLimit;

  /** Whether the response has reached its limit of about 1 MiB. */
  boolean isFull() {
    return weight >= MAX_WEIGHT;
  }

  /** The fields of an entity, or a dimension's variables, or the shared values. */
  Map<String, @Nullable Object> fields(Population population, EntityTable table, int row) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (FieldDef field : table.kind.fieldDefs()) {
      Object page = table.rows.blockOf(row).readable(field.column());
      Object cell = Array.get(page, PagedTable.indexOf(row));
      weight += field.name().length();
      weightLimit = weight + MAX_WEIGHT_OF_A_VALUE;
      fields.put(field.name(), ofCell(field, cell, population));
    }
    return fields;
  }

  /** The size and the first entries of each storage. */
  Map<String, Object> storages(Contents contents) {
    Map<String, Object> storages = new LinkedHashMap<>();
    contents.storages.forEach(
        (storage, rows) -> {
          Map<String, @Nullable Object> entries = new TreeMap<>();
          for (int row = 0; row < Math.min(rows.size(), MAX_ITEMS) && !isFull(); row++) {
            weight += rows.keyAt(row).length();
            weightLimit = weight + MAX_WEIGHT_OF_A_VALUE;
            entries.put(rows.keyAt(row), plain(rows.valueAt(row), 0));
          }
          storages.put(storage.name(), new Stored(rows.size(), entries));
        });
    return storages;
  }

  private record Stored(int size, Map<String, @Nullable Object> entries) {}

  private @Nullable Object ofCell(FieldDef field, @Nullable Object cell, Population population) {
    Function<@Nullable Object, @Nullable Object> element =
        stored -> plain(field.holdsRefs() ? idBehind(stored, population) : stored, 1);
    if (field instanceof FieldDef.OfList) {
      return items(StoredList.of(cell).items, element);
    } else if (field instanceof FieldDef.OfMap) {
      return items(
          StoredMap.of(cell).entries.entrySet(),
          entry -> Arrays.asList(plain(entry.getKey(), 1), element.apply(entry.getValue())));
    }
    return element.apply(cell);
  }

  private static @Nullable EntityId idBehind(@Nullable Object ref, Population population) {
    long id = ref instanceof Long stored ? population.idBehind(stored) : 0;
    return id == 0 ? null : new EntityId(id);
  }

  private @Nullable Object plain(@Nullable Object value, int depth) {
    weight += WEIGHT_OF_A_PART;
    if (value == null) {
      return null;
    } else if (value instanceof EntityId || value instanceof TimerId) {
      return Ids.format(value instanceof EntityId id ? id.value() : ((TimerId) value).value());
    }
    boolean hasRoom = depth < MAX_DEPTH && weight < weightLimit;
    return switch (Category.of(value)) {
      case WHOLE, REAL, BOOLEAN -> value;
      case TEXT, CHARACTER, UUID -> text(value.toString());
      case ENUM -> ((Enum<?>) value).name();
      case BYTES ->
          Map.of(
              "@bytes", text(Base64.getEncoder().encodeToString(((Bytes) value).head(MAX_TEXT))));
      case LIST -> hasRoom ? items((List<?>) value, item -> plain(item, depth + 1)) : OMITTED;
      case RECORD -> hasRoom ? ofRecord(value, depth) : OMITTED;
      case REGION -> hasRoom ? Map.of("@type", "Region") : OMITTED;
      case TREE -> hasRoom ? Map.of("@type", "EntityTree") : OMITTED;
      case OUTCOME, DECLARATION, UNION, OTHER -> OMITTED;
    };
  }

  private Object ofRecord(Object record, int depth) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    members.put("@type", record.getClass().getSimpleName());
    Schema schema = Schema.of(record.getClass());
    for (int index = 0; index < schema.componentCount(); index++) {
      members.put(
          schema.componentNames().get(index), plain(schema.component(record, index), depth + 1));
    }
    return members;
  }

  private <T> List<@Nullable Object> items(
      Collection<T> all, Function<T, @Nullable Object> convert) {
    List<@Nullable Object> items = new ArrayList<>();
    for (T item : all) {
      if (items.size() == MAX_ITEMS || weight >= weightLimit) {
        items.add(Map.of(MORE, all.size() - items.size()));
        break;
      }
      items.add(convert.apply(item));
    }
    return items;
  }

  private String text(String text) {
    weight += Math.min(text.length(), MAX_TEXT);
    return cut(text);
  }

  /** The text, or its start and an ellipsis if it is too long to show. */
  public static String cut(String text) {
    if (text.length() <= MAX_TEXT) {
      return text;
    }
    return text.substring(0, MAX_TEXT - (Character.isLowSurrogate(text.charAt(MAX_TEXT)) ? 1 : 0))
        + "…";
  }
}
