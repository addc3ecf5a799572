package dev.orrery.runtime.oracle;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Counts what the oracle went through, so that a batch cannot pass by doing nothing. */
final class Coverage {
  private final Map<Object, Long> counts = new LinkedHashMap<>();

  Coverage() {
    Stream.of(Feature.values()).forEach(feature -> counts.put(feature, 0L));
    Stream.of(OracleTrip.Cause.values()).forEach(cause -> counts.put(cause, 0L));
    for (Column column : Column.DATA) {
      counts.put(List.of("write", column), 0L);
      counts.put(List.of("variable", column), 0L);
    }
    for (Hook hook : Hook.values()) {
      counts.put(List.of("teleport", hook), 0L);
      if (Hook.FALLIBLE.contains(hook)) {
        counts.put(List.of("failure", hook), 0L);
      }
    }
  }

  void count(Object feature) {
    counts.computeIfPresent(feature, (key, count) -> count + 1);
  }

  void count(String what, Enum<?> where) {
    count(List.of(what, where));
  }

  void countIf(boolean happened, Feature feature) {
    if (happened) {
      count(feature);
    }
  }

  List<Object> missing() {
    return counts.keySet().stream().filter(feature -> counts.get(feature) == 0).toList();
  }

  @Override
  public String toString() {
    return counts.toString();
  }
}
