package dev.orrery.lua.internal.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes JSON by the rules of Luanti's {@code core.write_json}.
 *
 * <p>A script may store the text, so every byte of it is part of the state hash. Jackson is given
 * one char for each byte, and so passes on bytes that are not UTF-8. Numbers are formatted here,
 * since Jackson would write 1 as {@code 1.0}, with digits that depend on the JDK.
 */
public final class LuaJsonWriter {
  private static final int MAX_BYTES = 1 << 30;
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
          .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
          .streamWriteConstraints(
              StreamWriteConstraints.builder().maxNestingDepth(Integer.MAX_VALUE).build())
          .build();
  private static final DefaultIndenter TABS = new DefaultIndenter("\t", "\n");
  private static final DefaultPrettyPrinter STYLE =
      new DefaultPrettyPrinter(
              Separators.createDefaultInstance()
                  .withObjectFieldValueSpacing(Separators.Spacing.AFTER))
          .withArrayIndenter(TABS)
          .withObjectIndenter(TABS);

  private final JsonGenerator json;
  private final Output out;
  private final DepthFirstWalk<IOException> walk = new DepthFirstWalk<>();
  private final Set<LuaTable> openTables = Collections.newSetFromMap(new IdentityHashMap<>(4));

  /** Counts all the text, but keeps none past the limit: escapes can make it six times longer. */
  private static final class Output extends Writer {
    final StringBuilder text = new StringBuilder();
    final long maxBytes;
    long bytes;

    Output(long maxBytes) {
      this.maxBytes = maxBytes;
    }

    @Override
    public void write(char[] chars, int offset, int count) {
      bytes += count;
      if (bytes <= maxBytes) {
        text.append(chars, offset, count);
      }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }

  private LuaJsonWriter(JsonGenerator json, Output out) {
    this.json = json;
    this.out = out;
  }

  /**
   * The JSON text of a value, as a Lua string. A table with whole keys from 1 up is an array, with
   * null in its gaps. A table with string keys is an object, in the order of their bytes. An empty
   * table is null. A shared table is written each time, and metatables are ignored.
   *
   * @param styled whether each entry has a line of its own, indented by tabs
   * @param maxBytes the longest text allowed, itself capped at 2^30
   * @throws IllegalArgumentException with the path to any other table, a cycle, a function, NaN or
   *     an infinity
   */
  public static String write(@Nullable Object value, boolean styled, long maxBytes) {
    if (value == null) {
      return "null";
    }
    Output out = new Output(Math.min(maxBytes, MAX_BYTES));
    try (JsonGenerator json = FACTORY.createGenerator(out)) {
      json.setPrettyPrinter(styled ? STYLE.createInstance() : null);
      new LuaJsonWriter(json, out).writeRoot(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.text.toString();
  }

  private void writeRoot(Object value) throws IOException {
    ValuePath root = ValuePath.named("value");
    writeValue(value, root);
    walk.run();
    requireRoom(0, root);
  }

  private void writeValue(Object value, ValuePath path) throws IOException {
    if (value instanceof String bytes) {
      json.writeString(bytes);
      requireRoom(0, path);
    } else if (value instanceof Boolean flag) {
      json.writeBoolean(flag);
    } else if (value instanceof Double number && Double.isFinite(number)) {
      json.writeNumber(LuaNumbers.exact(number));
    } else if (!(value instanceof LuaTable table)) {
      throw path.error("is " + ValuePath.describe(value) + ", which JSON cannot hold");
    } else if (table.size() == 0) {
      json.writeNull();
    } else if (openTables.add(table)) {
      writeTable(table, path);
    } else {
      throw path.error("is a table that contains itself, which JSON cannot hold");
    }
  }

  private void writeTable(LuaTable table, ValuePath path) throws IOException {
    LuaTable sorted = KeyOrder.sort(table, path);
    // Strings sort last.
    boolean isObject = sorted.keyAt(sorted.size() - 1) instanceof String;
    if (isObject) {
      json.writeStartObject();
    } else {
      json.writeStartArray();
    }
    checkKeys(sorted, isObject, path);
    walk.enter(
        sorted.size(),
        entry -> writeEntry(sorted.keyAt(entry), sorted.valueAt(entry), path),
        () -> {
          requireRoom(0, path);
          openTables.remove(table);
          if (isObject) {
            json.writeEndObject();
          } else {
            json.writeEndArray();
          }
        });
  }

  private void writeEntry(Object key, Object value, ValuePath table) throws IOException {
    requireRoom(0, table);
    if (key instanceof String name) {
      json.writeFieldName(name);
      requireRoom(0, table);
    } else {
      while (json.getOutputContext().getEntryCount() + 1 < (Double) key) {
        json.writeNull();
        requireRoom(0, table);
      }
    }
    writeValue(value, table.at(key));
  }

  private void checkKeys(LuaTable sorted, boolean isObject, ValuePath path) {
    for (Object key : sorted.keys) {
      if (key instanceof Double index && index >= 1 && LuaNumbers.isWhole(index)) {
        // Each index before this one takes at least a byte, even if it is a gap.
        requireRoom(index - 1, path.at(key));
      } else if (!(key instanceof String)) {
        throw path.error(
            "has the key %s, and JSON takes only strings and whole numbers from 1 up"
                .formatted(ValuePath.describe(key)));
      }
    }
    if (isObject && sorted.keyAt(0) instanceof Double) {
      throw path.error("has both strings and numbers as keys, which JSON cannot mix");
    }
  }

  private void requireRoom(double bytes, ValuePath path) {
    if (bytes > (double) (out.maxBytes - out.bytes - json.getOutputBuffered())) {
      throw path.error("takes the JSON text over " + out.maxBytes + " bytes");
    }
  }
}
