package dev.orrery.persistence.internal.table;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.orrery.EntityId;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How rows become text. A cell is null, a number, a boolean, or anything else as its text. Nothing
 * depends on the locale or on the JDK.
 */
enum TableFormat {
  /** RFC 4180, with the byte order mark without which Excel would not read UTF-8. */
  CSV(',', ";\t"),

  /** CSV with tabs for commas. */
  TSV('\t', ",;\t"),

  JSON_LINES(',', "") {
    @Override
    String header(List<String> columns) {
      return "";
    }

    @Override
    void append(StringBuilder line, List<String> columns, List<? extends @Nullable Object> cells) {
      StringWriter text = new StringWriter();
      try (JsonGenerator json = JsonGenerators.forLines(text)) {
        json.writeStartObject();
        for (int i = 0; i < cells.size(); i++) {
          Object cell = cells.get(i);
          json.writeFieldName(columns.get(i));
          if (cell instanceof Number number && isFinite(number)) {
            json.writeNumber(digits(number));
          } else {
            json.writeObject(cell == null || cell instanceof Boolean ? cell : text(cell));
          }
        }
        json.writeEndObject();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      line.append(text.getBuffer()).append('\n');
    }
  };

  /**
   * Too large for a double, and so infinite. DuckDB takes "inf" for text, readr takes 1E999 for
   * 1E307, and a spreadsheet takes "-Infinity" for a formula.
   */
  private static final String INFINITY = "100E307";

  private static final Pattern NEEDS_QUOTES = Pattern.compile("[,;\"\t\r\n]|^\\s|\\s$");

  /** A name's ending before any ".gz". Digits alone, as in "rate-0.5", are no ending. */
  private static final Pattern ENDING = Pattern.compile("(?<=.)\\.(\\d*[a-z][a-z\\d]*)$");

  private final char separator;

  /**
   * Where a spreadsheet could see a formula start. One that splits lines at another separator
   * ignores our quotes, so for it a cell also starts after those, and after a line's end.
   */
  private final Pattern formula;

  TableFormat(char separator, String otherSeparators) {
    this.separator = separator;
    formula =
        Pattern.compile(
            "(?<![^" + otherSeparators + "\r\n])(?=[ \"]*+[=+@\uFF1D\uFF0B\uFF0D\uFF20-])");
  }

  /** What a new file starts with. */
  String header(List<String> columns) {
    StringBuilder line = new StringBuilder("\uFEFF");
    append(line, columns, columns);
    return line.toString();
  }

  void append(StringBuilder line, List<String> columns, List<? extends @Nullable Object> cells) {
    for (int i = 0; i < cells.size(); i++) {
      Object cell = cells.get(i);
      if (i > 0) {
        line.append(separator);
      }
      if (cell instanceof Number number
          && !isFinite(number)
          && !Double.isNaN(number.doubleValue())) {
        line.append(number.doubleValue() > 0 ? "" : "-").append(INFINITY);
      } else if (cell instanceof Number number) {
        line.append(digits(number));
      } else if (cell != null) {
        // A spreadsheet would take the id 0:17 for a time of day.
        line.append(cell instanceof EntityId ? "#" + cell : quoted(text(cell)));
      }
    }
    line.append("\r\n");
  }

  /** The format that a file's name says. A name that says none, as a pipe's does, gives CSV. */
  static TableFormat of(Path file) {
    Matcher ending = ENDING.matcher(nameOf(file).replaceFirst("\\.gz$", ""));
    return switch (ending.find() ? ending.group(1) : "csv") {
      case "csv", "txt", "dat", "log", "out", "tmp" -> CSV;
      case "tsv", "tab" -> TSV;
      case "jsonl", "ndjson", "json" -> JSON_LINES;
      default ->
          throw new IllegalArgumentException(
              "cannot write to %s: Orrery has no format %s; end the name in .csv, .tsv or .jsonl, and add .gz to compress it"
                  .formatted(file, ending.group()));
    };
  }

  static boolean isCompressed(Path file) {
    return nameOf(file).endsWith(".gz");
  }

  private static String nameOf(Path file) {
    return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
  }

  /**
   * Readers guess a column's type from its first rows, so a whole double keeps its point. They read
   * a float as a double, so it gets the digits of one.
   */
  private static String digits(Number number) {
    return number instanceof Double || number instanceof Float
        ? NumberOutput.toString(number.doubleValue(), true)
        : number.toString();
  }

  /** A decimal may be too large for a double. */
  private static boolean isFinite(Number number) {
    return number instanceof BigDecimal || Double.isFinite(number.doubleValue());
  }

  private static String text(Object cell) {
    return cell instanceof Enum<?> constant ? constant.name() : cell.toString();
  }

  private String quoted(String text) {
    if (isPlain(text)) {
      return text;
    }
    String safe = formula.matcher(text).replaceAll("'");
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
}
