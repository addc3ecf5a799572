package dev.orrery.samples.server;

import dev.orrery.Event;
import dev.orrery.Listener;
import dev.orrery.samples.server.syntax.Lines;
import java.io.PrintWriter;

/** The console's output, on which replies and notices take turns and never share a line. */
final class Screen implements Listener<Notice> {
  private final PrintWriter out;
  private boolean closed;

  Screen(PrintWriter out) {
    this.out = out;
  }

  /** Every line of a notice starts with its tick, which no reply does. */
  @Override
  public void onEvent(Event<Notice> event) {
    if (!event.isReplay()) { // What happened before a crash is no news.
      print("[tick " + event.tick() + "] ", event.value().text());
    }
  }

  synchronized void print(String prefix, String text) {
    if (!closed) {
      text.lines().forEach(line -> out.println(prefix + Lines.escape(line)));
      out.flush();
    }
  }

  synchronized void close() {
    closed = true;
  }
}
