package dev.orrery.samples.launcher;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;

/** Throws what a {@link PrintWriter} hides, so that a long export ends when its reader does. */
final class StrictWriter extends Writer {
  private final PrintWriter out;

  StrictWriter(PrintWriter out) {
    this.out = out;
  }

  @Override
  public void write(char[] text, int offset, int length) throws IOException {
    out.write(text, offset, length);
    flush();
  }

  @Override
  public void flush() throws IOException {
    if (out.checkError()) {
      throw new IOException("cannot write to standard output");
    }
  }

  /** Leaves the stream open. */
  @Override
  public void close() throws IOException {
    flush();
  }
}
