package dev.orrery.lua.internal.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses JSON by the rules of Luanti's {@code core.parse_json}, without recursion. */
public final class LuaJsonReader {
  private static final String BYTE_ORDER_MARK = "\357\273\277";
  private static final int MAX_REASON_CHARS = 120;

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          // Otherwise the keys of every script's texts would pile up in one table.
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private final @Nullable Object nullValue;
  private final int maxDepth;
  private final Deque<OpenTable> open = new ArrayDeque<>();
  private long roomBytes;

  private static final class OpenTable {
    final LuaTable table = new LuaTable();
    final Map<String, @Nullable Object> members = new LinkedHashMap<>();
    @Nullable String key;
    double elements;

    void add(@Nullable Object value) {
      if (key == null) {
        table.put(++elements, value);
      } else {
        members.put(key, value);
      }
    }

    LuaTable close() {
      members.forEach(table::put);
      return table;
    }
  }

  private LuaJsonReader(@Nullable Object nullValue, int maxDepth, long maxBytes) {
    roomBytes = maxBytes;
    this.nullValue = nullValue;
    this.maxDepth = maxDepth;
  }

  /**
   * The value of a JSON text. Comments and trailing commas are allowed, and the last of two equal
   * keys wins. Bytes in strings stay as they are, and escapes become UTF-8.
   *
   * @param nullValue what stands for JSON's null. If it is null too, an array has a gap there.
   * @param maxDepth how many arrays and objects may be open at once
   * @param maxBytes the most that the tables may take in Lua, which can be 25 times their text
   * @throws IllegalArgumentException with the line and the column of a syntax error
   */
  public static @Nullable Object parse(
      String bytes, @Nullable Object nullValue, int maxDepth, long maxBytes) {
    return new LuaJsonReader(nullValue, maxDepth, maxBytes).read(bytes);
  }

  private @Nullable Object read(String bytes) {
    int start = bytes.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0;
    // Parse it as text: Jackson refuses bytes that are not UTF-8, which LuaStrings carries through.
    try (JsonParser parser = FACTORY.createParser(LuaStrings.toJava(bytes.substring(start)))) {
      try {
        Object value = value(parser);
        if (parser.nextToken() != null) {
          throw syntaxError(parser.currentTokenLocation(), "there is more after the value");
        }
        return value;
      } catch (JsonProcessingException e) {
        throw syntaxError(
            e.getLocation() == null ? parser.currentLocation() : e.getLocation(), reasonOf(e));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private @Nullable Object value(JsonParser parser) throws IOException {
    while (true) {
      JsonToken token = parser.nextToken();
      if (token == null) {
        throw syntaxError(parser.currentLocation(), "there is no value");
      } else if (token == JsonToken.FIELD_NAME) {
        open.element().key = LuaStrings.toLua(parser.currentName());
      } else if (token.isStructStart()) {
        if (open.size() >= maxDepth) {
          throw syntaxError(parser.currentTokenLocation(), "it is more than " + maxDepth + " deep");
        }
        open.push(new OpenTable());
      } else {
        Object value = token.isStructEnd() ? open.pop().close() : scalar(token, parser);
        if (open.isEmpty()) {
          return value;
        }
        roomBytes -= LuaTable.VALUE_BYTES + (token.isStructEnd() ? LuaTable.BYTES : 0);
        if (roomBytes < 0) {
          throw syntaxError(
              parser.currentTokenLocation(), "it is too large for the limit of memory");
        }
        open.element().add(value);
      }
    }
  }

  private @Nullable Object scalar(JsonToken token, JsonParser parser) throws IOException {
    if (token.isNumeric()) {
      double number = Double.parseDouble(parser.getText());
      if (Double.isInfinite(number)) {
        throw syntaxError(parser.currentTokenLocation(), "the number is too large");
      }
      return number;
    } else if (token.isBoolean()) {
      return token == JsonToken.VALUE_TRUE;
    }
    return token == JsonToken.VALUE_NULL ? nullValue : LuaStrings.toLua(parser.getText());
  }

  /** Jackson's message, without its advice on settings that no script can reach. */
  private static String reasonOf(JsonProcessingException e) {
    String reason =
        e.getOriginalMessage()
            .split(": enable `| \\((start marker|for \\w+ starting) at |, from `", 2)[0]
            .replaceAll("[^ -~]", "?");
    return reason.length() > MAX_REASON_CHARS
        ? reason.substring(0, MAX_REASON_CHARS) + "..."
        : reason;
  }

  private static IllegalArgumentException syntaxError(JsonLocation where, String reason) {
    return new IllegalArgumentException(
        "bad JSON at line %s, column %s: %s"
            .formatted(where.getLineNr(), where.getColumnNr(), reason));
  }
}
