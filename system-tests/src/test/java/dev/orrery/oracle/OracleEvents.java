package dev.orrery.oracle;

import java.util.ArrayList;
import java.util.List;

/** The oracle's events, as lines of text: rule 39. */
final class OracleEvents {
  private final List<String> lines = new ArrayList<>();
  private long tick;
  private long sequence;

  void startTick(long next) {
    tick = next;
    sequence = 0;
  }

  /** The dimension is null unless one emitted it. */
  void add(String dimension, String what) {
    lines.add(tick + "." + sequence++ + " " + dimension + " " + what);
  }

  long nextSequence() {
    return sequence;
  }

  List<String> take() {
    List<String> taken = List.copyOf(lines);
    lines.clear();
    return taken;
  }
}
