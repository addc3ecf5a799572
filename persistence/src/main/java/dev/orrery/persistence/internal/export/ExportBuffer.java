package dev.orrery.persistence.internal.export;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;

/**
 * Buffers the text of an export, and passes it to the user's writer in whole lines where it can.
 */
final class ExportBuffer extends Writer {
  private static final int BATCH_CHARS = 8 << 10;

  /** A line is held back up to this length, so that damage seldom leaves half of one. */
  private static final int LONG_LINE_CHARS = 1 << 20;

  private final Writer out;
  private final StringBuilder held = new StringBuilder();

  ExportBuffer(Writer out) {
    this.out = out;
  }

  @Override
  public void write(char[] text, int offset, int length) {
    held.append(text, offset, length);
    drainAt(LONG_LINE_CHARS);
  }

  void endLine() {
    held.append('\n');
    drainAt(BATCH_CHARS);
  }

  /** Passes on all that is held, and flushes the user's writer. */
  void finish() {
    drain(true);
  }

  @Override
  public void flush() {
    finish();
  }

  @Override
  public void close() {
    finish();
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
