package dev.orrery.persistence.internal.value;

import java.util.HexFormat;

/**
 * Writes text inside a JSON string. Jackson's generator would either pass a lone surrogate on,
 * which UTF-8 cannot hold, or escape the whole pairs as well.
 */
public final class JsonEscapes {
  private JsonEscapes() {}

  public static void append(StringBuilder json, int point) {
    switch (point) {
      case '"', '\\' -> json.append('\\').append((char) point);
      case '\n' -> json.append("\\n");
      case '\r' -> json.append("\\r");
      case '\t' -> json.append("\\t");
      default -> appendOther(json, point);
    }
  }

  private static void appendOther(StringBuilder json, int point) {
    switch (Character.getType(point)) {
      case Character.CONTROL,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          json.append("\\u").append(HexFormat.of().toHexDigits((char) point));
      default -> json.appendCodePoint(point);
    }
  }
}
