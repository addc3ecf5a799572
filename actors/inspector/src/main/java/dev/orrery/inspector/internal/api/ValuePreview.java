package dev.orrery.inspector.internal.api;

import dev.orrery.EntityId;
import dev.orrery.TimerId;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.inspect.Inspection;
import dev.orrery.internal.value.ValueSchema;
import dev.orrery.internal.value.ValueSchema.Category;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Iterator;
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
public final class ValuePreview {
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
  Map<String, @Nullable Object> fields(Map<String, @Nullable Object> stored) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    stored.forEach(
        (name, cell) -> {
          weight += name.length();
          weightLimit = weight + MAX_WEIGHT_OF_A_VALUE;
          fields.put(
              name,
              cell instanceof Inspection.Elements all
                  ? items(all.size(), all.elements(), item -> element(item, 1))
                  : plain(cell, 1));
        });
    return fields;
  }

  /** The size and the first entries of each storage. */
  Map<String, Object> storages(Map<String, Inspection.Elements> stored) {
    Map<String, Object> storages = new LinkedHashMap<>();
    stored.forEach(
        (name, all) -> {
          Map<String, @Nullable Object> entries = new TreeMap<>();
          while (entries.size() < Math.min(all.size(), MAX_ITEMS) && !isFull()) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) all.elements().next();
            String key = entry.getKey().toString();
            weight += key.length();
            weightLimit = weight + MAX_WEIGHT_OF_A_VALUE;
            entries.put(key, plain(entry.getValue(), 0));
          }
          storages.put(name, new Stored(all.size(), entries));
        });
    return storages;
  }

  private record Stored(int size, Map<String, @Nullable Object> entries) {}

  /** An item of a list, or an entry of a map as a pair. */
  private @Nullable Object element(@Nullable Object stored, int depth) {
    return stored instanceof Map.Entry<?, ?> entry
        ? Arrays.asList(plain(entry.getKey(), depth), plain(entry.getValue(), depth))
        : plain(stored, depth);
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
      case TEXT, CHARACTER, UUID, INSTANT, DURATION -> text(value.toString());
      case DECIMAL ->
          ValueSchema.isQuickToPrint((BigDecimal) value) ? text(value.toString()) : OMITTED;
      case ENUM -> ((Enum<?>) value).name();
      case BYTES ->
          Map.of(
              "@bytes",
              text(Base64.getEncoder().encodeToString(Inspection.headOf(value, MAX_TEXT))));
      case LIST ->
          hasRoom
              ? items(
                  ((List<?>) value).size(),
                  ((List<?>) value).iterator(),
                  item -> plain(item, depth + 1))
              : OMITTED;
      case MAP -> hasRoom ? ofMap((Map<?, ?>) value, depth + 1) : OMITTED;
      case RECORD -> hasRoom ? ofRecord(value, depth) : OMITTED;
      case REGION -> hasRoom ? Map.of("@type", "Region") : OMITTED;
      case TREE -> hasRoom ? Map.of("@type", "EntityTree") : OMITTED;
      case OUTCOME, DECLARATION, UNION, OTHER -> OMITTED;
    };
  }

  private Object ofMap(Map<?, ?> map, int depth) {
    return items(map.size(), map.entrySet().iterator(), entry -> element(entry, depth));
  }

  private Object ofRecord(Object record, int depth) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    members.put("@type", record.getClass().getSimpleName());
    ValueSchema schema = ValueSchema.of(record.getClass());
    for (int index = 0; index < schema.componentCount(); index++) {
      members.put(
          schema.componentNames().get(index), plain(schema.component(record, index), depth + 1));
    }
    return members;
  }

  private List<@Nullable Object> items(
      int size, Iterator<?> all, Function<@Nullable Object, @Nullable Object> convert) {
    List<@Nullable Object> items = new ArrayList<>();
    while (all.hasNext()) {
      if (items.size() == MAX_ITEMS || weight >= weightLimit) {
        items.add(Map.of(MORE, size - items.size()));
        break;
      }
      items.add(convert.apply(all.next()));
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
