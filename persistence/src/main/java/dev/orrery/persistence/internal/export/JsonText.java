package dev.orrery.persistence.internal.export;

import dev.orrery.persistence.internal.value.JsonEscapes;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** Writes the tokens of JSON. */
final class JsonText {
  private static final int BATCH_CHARS = 8 << 10;

  /** Up to this a line is held back, so that damage seldom leaves half of one. */
  private static final int LONG_LINE_CHARS = 1 << 20;

  private final Writer out;
  private final StringBuilder held = new StringBuilder();

  JsonText(Writer out) {
    this.out = out;
  }

  void put(char mark) {
    held.append(mark);
    drainAt(LONG_LINE_CHARS);
  }

  /** A number, a boolean or null. JSON has no NaN and no infinity, so those become strings. */
  void putLiteral(@Nullable Object value) {
    if (value instanceof Number number && !Double.isFinite(number.doubleValue())) {
      putString(number.toString());
    } else {
      held.append(value);
    }
  }

  void putString(String text) {
    held.append('"');
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      i += Character.charCount(point);
      JsonEscapes.append(held, point);
      drainAt(LONG_LINE_CHARS);
    }
    held.append('"');
  }

  void endLine() {
    held.append('\n');
    drainAt(BATCH_CHARS);
  }

  void finish() {
    drain(true);
  }

  private void drainAt(int chars) {
    if (held.length() >= chars) {
      drain(false);
    }
  }

  /** Whatever else escaped from here would be taken for damage to the save. */
  private void drain(boolean flush) {
    try {
      out.write(held.toString());
      held.setLength(0);
      if (flush) {
        out.flush();
      }
      // A PrintWriter keeps quiet about a closed pipe until it is asked.
      if (out instanceof PrintWriter printer && printer.checkError()) {
        throw new IOException("the writer has failed");
      }
    } catch (IOException | RuntimeException e) {
      throw new UncheckedIOException(
          "cannot write the export: " + e, e instanceof IOException io ? io : new IOException(e));
    }
  }
}
