package dev.orrery.inspector.internal.view;

import dev.orrery.Refusal;
import dev.orrery.runtime.internal.metrics.Observer;
import dev.orrery.runtime.internal.metrics.TickTrace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Counts the entities that have gone from each dimension to each other one, in the last half minute
 * or so of ticking. The lock is there because the simulation counts while requests read.
 */
final class TeleportFlows implements Observer {
  private static final int MAX_PAIRS = 4_096;
  private static final int MAX_SHOWN = 10;
  private static final long GENERATION_NANOS = TimeUnit.SECONDS.toNanos(15);

  private Generation older = new Generation();
  private Generation newer = new Generation();

  private record Pair(String from, String to) {}

  private static final class Generation {
    final long sinceNanos = System.nanoTime();

    /** For each pair, the entities that arrived and the entities that were returned. */
    final Map<Pair, long[]> counts = new HashMap<>();

    long ticks;
  }

  record Flow(String from, String to, long arrived, long returned) {}

  /** The flows among the busiest dimensions. */
  record Matrix(long ticks, List<String> dimensions, List<Flow> flows, boolean partial) {}

  @Override
  public synchronized void travelled(
      String source, String destination, Refusal.@Nullable Cause cause, int entities) {
    Pair pair = new Pair(source, destination);
    if (newer.counts.size() < MAX_PAIRS || newer.counts.containsKey(pair)) {
      newer.counts.computeIfAbsent(pair, unused -> new long[2])[cause == null ? 0 : 1] += entities;
    }
  }

  @Override
  public synchronized void tickEnded(TickTrace trace) {
    newer.ticks++;
    if (trace.startNanos() - newer.sinceNanos > GENERATION_NANOS) {
      older = newer;
      newer = new Generation();
    }
  }

  Matrix matrix() {
    List<Flow> parts = new ArrayList<>();
    long ticks;
    // The clock may be waiting for the lock, so the rest is done outside it.
    synchronized (this) {
      ticks = older.ticks + newer.ticks;
      for (Generation generation : List.of(older, newer)) {
        generation.counts.forEach(
            (pair, counts) -> parts.add(new Flow(pair.from, pair.to, counts[0], counts[1])));
      }
    }
    Map<Pair, Flow> flows = new HashMap<>();
    Map<String, Long> traffic = new TreeMap<>();
    for (Flow part : parts) {
      flows.merge(
          new Pair(part.from, part.to),
          part,
          (a, b) -> new Flow(a.from, a.to, a.arrived + b.arrived, a.returned + b.returned));
      traffic.merge(part.from, part.arrived + part.returned, Long::sum);
      traffic.merge(part.to, part.arrived + part.returned, Long::sum);
    }
    List<String> shown =
        traffic.entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .limit(MAX_SHOWN)
            .map(Map.Entry::getKey)
            .sorted()
            .toList();
    return new Matrix(
        ticks,
        shown,
        flows.values().stream()
            .filter(flow -> shown.contains(flow.from) && shown.contains(flow.to))
            .toList(),
        traffic.size() > MAX_SHOWN);
  }
}
