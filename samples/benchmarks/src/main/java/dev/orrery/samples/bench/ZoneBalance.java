package dev.orrery.samples.bench;

import dev.orrery.inspector.Inspector;
import dev.orrery.runtime.Simulation;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Base64;
import java.util.Collections;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.regex.Pattern;

/** Works out, from the measured time of each zone, how evenly more cores could share them. */
final class ZoneBalance {
  private static final int TIMED_TICKS = 5;

  private ZoneBalance() {}

  /** Reports the time of the hooks on 16 and on 64 cores, against that of even shares. */
  static void report(Simulation simulation, String dimension) {
    String map;
    try (Inspector inspector = Inspector.serve(simulation, 0)) {
      simulation.step(TIMED_TICKS);
      map = WatchTrial.fetch(inspector.uri().resolve("view/zones?dimension=" + dimension));
    }
    Duel.check(memberOf(map, "step").equals("1"), "the map has merged some zones");
    int columns = Integer.parseInt(memberOf(map, "columns"));
    FloatBuffer millis =
        ByteBuffer.wrap(Base64.getDecoder().decode(memberOf(map, "millis")))
            .order(ByteOrder.LITTLE_ENDIAN)
            .asFloatBuffer();
    for (int cores : new int[] {16, 64}) {
      Trials.report(
          "imbalance-" + cores, timeOn(cores, millis, columns), timeOn(1, millis, columns) / cores);
    }
  }

  /** One colour follows another, and each of its zones goes to the core that is free first. */
  private static double timeOn(int cores, FloatBuffer millis, int columns) {
    double total = 0;
    for (int colour = 0; colour < 4; colour++) {
      Queue<Double> ends = new PriorityQueue<>(Collections.nCopies(cores, 0.0));
      for (int zone = 0; zone < millis.limit(); zone++) {
        if (zone % columns % 2 + 2 * (zone / columns % 2) == colour) {
          ends.add(ends.remove() + millis.get(zone));
        }
      }
      total += Collections.max(ends);
    }
    return total;
  }

  private static String memberOf(String json, String name) {
    return Pattern.compile("\"" + name + "\":\\s*\"?([^\",}]*)")
        .matcher(json)
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }
}
