package dev.orrery.samples.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Weighs this JVM before and after a million jobs. Its heap is resident from the start, so the live
 * part of that is added, or a leak in Java would not show.
 */
final class LuaChurn {
  static final Path STATUS = Path.of("/proc/self/status");

  /** Each has 100,000 jobs. What a quick run finds is scaled up to a million. */
  private static final int ROUNDS = Trials.rounds(3, 10);

  private LuaChurn() {}

  public static void main(String[] args) throws IOException {
    try (ScriptedWorld world = new ScriptedWorld("churn.lua", "lua51")) {
      // The first million leave the JIT compiler with nothing more to keep.
      double before = megabytesAfterRounds(world);
      double more = megabytesAfterRounds(world) - before;
      Trials.report("held", before + more * 10 / ROUNDS, before);
    }
  }

  private static double megabytesAfterRounds(ScriptedWorld world) throws IOException {
    for (int round = 0; round < ROUNDS; round++) {
      Duel.check(world.go().equals("100000"), "the jobs");
    }
    long heap = Footprint.heapAfterCollecting();
    String resident =
        Files.readAllLines(STATUS).stream()
            .filter(line -> line.startsWith("VmRSS:"))
            .findFirst()
            .orElseThrow();
    return (heap + 1024 * Long.parseLong(resident.replaceAll("\\D", ""))) / 1e6;
  }
}
