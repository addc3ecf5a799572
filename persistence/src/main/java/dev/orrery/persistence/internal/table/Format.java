package dev.orrery.persistence.internal.table;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.orrery.EntityId;
import dev.orrery.persistence.internal.value.JsonEscapes;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How rows become text. A cell is null, a number, a boolean, or anything else as its text. Nothing
 * depends on the locale or on the JDK.
 */
enum Format {
  /** RFC 4180, with the byte order mark without which Excel would not read UTF-8. */
  CSV {
    @Override
    String header(List<String> columns) {
      StringBuilder line = new StringBuilder("\uFEFF");
      append(line, columns, columns);
      return line.toString();
    }

    @Override
    void append(StringBuilder line, List<String> columns, List<? extends @Nullable Object> cells) {
      for (int i = 0; i < cells.size(); i++) {
        Object cell = cells.get(i);
        line.append(i == 0 ? "" : ",");
        if (cell instanceof Number number && Double.isInfinite(number.doubleValue())) {
          // A spreadsheet would take "-Infinity" for a formula.
          line.append(number.doubleValue() > 0 ? "1E999" : "-1E999");
        } else if (cell instanceof Number number) {
          line.append(Double.isNaN(number.doubleValue()) ? "" : digits(number));
        } else if (cell != null) {
          // And it would take the id 0:17 for a time of day.
          line.append(cell instanceof EntityId ? "#" + cell : quoted(text(cell)));
        }
      }
      line.append("\r\n");
    }
  },

  JSON_LINES {
    @Override
    String header(List<String> columns) {
      return "";
    }

    @Override
    void append(StringBuilder line, List<String> columns, List<? extends @Nullable Object> cells) {
      for (int i = 0; i < cells.size(); i++) {
        Object cell = cells.get(i);
        appendString(line.append(i == 0 ? '{' : ','), columns.get(i)).append(':');
        if (cell instanceof Number number && !Double.isInfinite(number.doubleValue())) {
          line.append(Double.isNaN(number.doubleValue()) ? "null" : digits(number));
        } else if (cell == null || cell instanceof Boolean) {
          line.append(cell);
        } else {
          appendString(line, text(cell));
        }
      }
      line.append("}\n");
    }
  };

  /**
   * Where a spreadsheet could see a formula start. One that splits lines at semicolons or tabs
   * ignores our quotes, so for it a cell also starts after those, and after a line's end.
   */
  private static final Pattern FORMULA =
      Pattern.compile("(?<![^;\t\r\n])(?=[ \"]*+[=+@\uFF1D\uFF0B\uFF0D\uFF20-])");

  private static final Pattern NEEDS_QUOTES = Pattern.compile("[,;\"\t\r\n]|^\\s|\\s$");

  /** What a new file starts with. */
  abstract String header(List<String> columns);

  abstract void append(
      StringBuilder line, List<String> columns, List<? extends @Nullable Object> cells);

  static Format of(Path file) {
    return file.toString().matches("(?is).*\\.(jsonl?|ndjson)") ? JSON_LINES : CSV;
  }

  private static String digits(Number number) {
    if (!(number instanceof Double || number instanceof Float)) {
      return number.toString();
    }
    double real = number.doubleValue();
    if (real == Math.rint(real) && Math.abs(real) < 1e15) {
      return Long.toString((long) real);
    }
    return number instanceof Float single
        ? NumberOutput.toString(single.floatValue(), true)
        : NumberOutput.toString(real, true);
  }

  private static String text(Object cell) {
    return cell instanceof Enum<?> constant ? constant.name() : cell.toString();
  }

  private static String quoted(String text) {
    if (isPlain(text)) {
      return text;
    }
    String safe = FORMULA.matcher(text).replaceAll("'");
    return NEEDS_QUOTES.matcher(safe).find() ? '"' + safe.replace("\"", "\"\"") + '"' : safe;
  }

  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!Character.isLetterOrDigit(text.charAt(i))) {
        return false;
      }
    }
    return true;
  }

  private static StringBuilder appendString(StringBuilder line, String text) {
    line.append('"');
    text.codePoints().forEach(point -> JsonEscapes.append(line, point));
    return line.append('"');
  }
}
