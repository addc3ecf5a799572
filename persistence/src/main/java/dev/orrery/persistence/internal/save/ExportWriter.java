package dev.orrery.persistence.internal.save;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.orrery.internal.codec.SaveDecoder.JsonSink;
import dev.orrery.internal.format.Struct;
import dev.orrery.persistence.internal.table.JsonGenerators;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/**
 * Turns the tokens of an export into text, and passes it to the user's writer in whole lines where
 * it can.
 */
final class ExportWriter extends Writer implements JsonSink {
  private static final int BATCH_CHARS = 8 << 10;

  /** A line is held back up to this length, so that damage seldom leaves half of one. */
  private static final int LONG_LINE_CHARS = 1 << 20;

  private static final Struct.Shape HEAD =
      new Struct.Shape(
          "save",
          "number",
          "time",
          "tick",
          "seed",
          "modelVersion",
          "dimensions",
          "entities",
          "journal");

  private final Writer out;
  private final JsonGenerator json = JsonGenerators.forLines(this);
  private final StringBuilder held = new StringBuilder();

  private ExportWriter(Writer out) {
    this.out = out;
  }

  /** Flushes the writer, and leaves it open. If that fails, the error is no damage to the save. */
  static void export(Catalog catalog, long number, Writer writer) {
    ExportWriter text = new ExportWriter(writer);
    catalog.read(
        number,
        (save, decoder) -> {
          decoder.export(
              HEAD.of(
                  save.number(),
                  save.time().toString(),
                  save.tick(),
                  save.seed(),
                  save.modelVersion(),
                  save.dimensions(),
                  save.entities(),
                  save.hasJournal()),
              text);
          return save;
        });
    text.flush();
  }

  @Override
  public void write(Token token, @Nullable Object content) {
    try {
      switch (token) {
        case START_OBJECT -> json.writeStartObject();
        case END_OBJECT -> json.writeEndObject();
        case START_ARRAY -> json.writeStartArray();
        case END_ARRAY -> json.writeEndArray();
        case NAME -> json.writeFieldName((String) content);
        case SCALAR -> json.writeObject(content);
        case END_LINE -> {
          json.flush();
          held.append('\n');
          drainAt(BATCH_CHARS);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void write(char[] text, int offset, int length) {
    held.append(text, offset, length);
    drainAt(LONG_LINE_CHARS);
  }

  /** Passes on all that is held, and flushes the user's writer. */
  @Override
  public void flush() {
    drain(true);
  }

  @Override
  public void close() {
    flush();
  }

  private void drainAt(int chars) {
    if (held.length() >= chars) {
      drain(false);
    }
  }

  /** Wraps each failure of the writer, which would otherwise be taken for damage to the save. */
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
