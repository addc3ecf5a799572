package dev.orrery.disk;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Cuts the power after the calls that a disk has had, and holds what is left to the promises made.
 * Each cut keeps all, loses all that was not synced, or tears that by a seed.
 */
final class PowerCuts {
  private final Disk disk;

  /** The index of the state that was said to be durable, by the count of calls at that time. */
  private final NavigableMap<Integer, Integer> promises = new TreeMap<>();

  private Set<String> seen = new HashSet<>();
  private boolean onlyReads;

  interface Check {
    /** The disk must open at the promised state, or a later one. */
    void on(Disk rebooted, int promised);
  }

  PowerCuts(Disk disk, int promised) {
    this.disk = disk;
    promises.put(0, promised);
  }

  void promise(int state) {
    promises.put(disk.calls(), state);
  }

  /** For a check that only reads: it need not see again what it has seen in another run. */
  PowerCuts skipping(Set<String> seenBefore) {
    seen = seenBefore;
    onlyReads = true;
    return this;
  }

  void afterEachCallFrom(int first, int tears, Check check) {
    afterEach(IntStream.rangeClosed(first, disk.calls()), tears, check);
  }

  /** Fewer cuts: where each promise is newest, and at the end. */
  void afterEachPromise(Check check) {
    afterEach(
        IntStream.concat(
            promises.keySet().stream().mapToInt(calls -> calls), IntStream.of(disk.calls())),
        1,
        check);
  }

  void afterEach(IntStream callCounts, int tears, Check check) {
    Volume last = new Volume();
    int lastPromised = -1;
    for (int calls : callCounts.toArray()) {
      Volume volume = disk.after(calls);
      int promised = promises.floorEntry(calls).getValue();
      if (!volume.isSameAs(last) || promised != lastPromised) {
        cutsOf(volume, 1000L * calls, tears)
            .forEach(
                (how, left) -> {
                  String unsynced = onlyReads ? "" : left.lost().fingerprint();
                  if (seen.add(promised + left.fingerprint() + unsynced)) {
                    Cases.named(
                        "a cut with %s after %s".formatted(how, disk.callsUpTo(calls)),
                        () -> check.on(new Disk(left), promised));
                  }
                });
      }
      last = volume;
      lastPromised = promised;
    }
  }

  private static Map<String, Volume> cutsOf(Volume volume, long firstSeed, int tears) {
    Map<String, Volume> cuts = new LinkedHashMap<>();
    cuts.put("all kept", volume);
    cuts.put("all lost", volume.lost());
    for (long seed = firstSeed; seed < firstSeed + tears; seed++) {
      cuts.put("tears of seed " + seed, volume.torn(seed));
    }
    return cuts;
  }
}
