package dev.orrery.samples.launcher;

import java.io.PrintWriter;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** One line that is rewritten in place, on a terminal only. */
final class ProgressLine implements AutoCloseable {
  private static final long PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final PrintWriter terminal;
  private final boolean shown = isTerminal();
  private long dueNanos = System.nanoTime();

  /** Both the tick's thread and the main one write, though never at once. */
  private volatile int width;

  ProgressLine(PrintWriter terminal) {
    this.terminal = terminal;
  }

  /** Shows the text, unless other text was shown a moment ago. */
  void update(Supplier<String> text) {
    if (shown && System.nanoTime() - dueNanos >= 0) {
      dueNanos = System.nanoTime() + PERIOD_NANOS;
      show(text.get());
    }
  }

  @Override
  public void close() {
    if (width > 0) {
      show("");
    }
  }

  private void show(String text) {
    terminal.print("\r" + text + " ".repeat(Math.max(0, width - text.length())) + "\r");
    terminal.flush();
    width = text.length();
  }

  /** The script knows. Java can only tell for standard input and output. */
  @SuppressWarnings("SystemConsoleNull") // Only JDKs 22 to 24 have a console with no terminal.
  private static boolean isTerminal() {
    String told = System.getProperty("samples.terminal");
    return told == null ? System.console() != null : Boolean.parseBoolean(told);
  }
}
