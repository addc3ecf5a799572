package dev.orrery.runtime.oracle;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The shape of one random run.
 *
 * @param crowd how many entities of one kind the first dimension starts with, beyond the usual few
 * @param failingHook the sort of hook that sometimes throws, or null
 * @param restartTick after which the run goes on from a snapshot, or -1
 * @param busyStart whether the start hook changes the world
 */
record Scenario(
    long seed,
    List<String> dimensions,
    int ticks,
    int crowd,
    Species crowdSpecies,
    Hook failingHook,
    int restartTick,
    boolean busyStart) {
  static final int PAGE = 16_382;

  static Scenario of(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    boolean crowded = seed % 12 == 0;
    int ticks = crowded ? 8 : random.nextInt(15, 40);
    // Half of the crowds hover at the edge of a page, so that it comes and goes.
    int crowd = PAGE + (random.nextBoolean() ? random.nextInt(-4, 8) : random.nextInt(PAGE + 500));
    return new Scenario(
        seed,
        IntStream.range(0, random.nextInt(1, 5)).mapToObj(i -> "d" + i).toList(),
        ticks,
        crowded ? crowd : 0,
        random.nextInt(3) == 0 ? Species.BEAST : Species.MOTE,
        // In turn, so that even a short batch has each sort.
        seed % 5 < 2 ? Hook.FALLIBLE.get(Math.floorMod(seed, Hook.FALLIBLE.size())) : null,
        random.nextBoolean() ? random.nextInt(ticks) : -1,
        random.nextBoolean());
  }
}
