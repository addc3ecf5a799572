package dev.orrery.oracle;

import dev.orrery.ValueList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The shape of one random run.
 *
 * @param crowd how many entities of one kind the first dimension starts with, beyond the usual few
 * @param failingHook the sort of hook that sometimes throws, or null
 * @param restartTicks after each of which a new simulation goes on, in rising order
 * @param busyStart whether the start hook changes the world
 */
record Scenario(
    long seed,
    ValueList<String> dimensions,
    int ticks,
    int crowd,
    Species crowdSpecies,
    Hook failingHook,
    ValueList<Integer> restartTicks,
    boolean busyStart,
    Jobs jobs) {
  /**
   * How jobs are run.
   *
   * @param dueAfter in how many ticks one that names none is due, or 0 for when it is ready
   * @param inLua whether some are Lua's, and each dimension has a script
   */
  record Jobs(int dueAfter, int limit, boolean someAnonymous, boolean inLua) {
    /** What every engine can do alike. */
    static final Jobs ALL_DUE = new Jobs(1, 1_000_000, false, false);
  }

  static final int PAGE = 16_382;

  static Scenario of(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    boolean crowded = seed % 18 == 0;
    int ticks = crowded ? 7 : hoards(seed) ? 5 : random.nextInt(12, 36);
    // Half of the crowds hover at the edge of a page, so that it comes and goes.
    int crowd = PAGE + (random.nextBoolean() ? random.nextInt(-4, 8) : random.nextInt(PAGE + 500));
    // A beast has many fields to compare, so its crowds are all of that sort.
    Species crowdSpecies = crowd < PAGE + 8 && random.nextBoolean() ? Species.BEAST : Species.MOTE;
    int restarts = crowded || hoards(seed) ? 1 : Math.max(0, random.nextInt(-1, 5));
    return new Scenario(
        seed,
        dimensionsOf(random),
        ticks,
        crowded ? crowd : 0,
        crowdSpecies,
        failingHookOf(seed),
        ValueList.copyOf(random.ints(restarts, 0, ticks).distinct().sorted().boxed().toList()),
        random.nextBoolean(),
        Jobs.ALL_DUE);
  }

  /** A small one for the simulator, which decides on ticks and restarts as it goes. */
  static Scenario open(long seed, Jobs jobs) {
    SplittableRandom random = new SplittableRandom(seed);
    return new Scenario(
        seed,
        dimensionsOf(random),
        0,
        0,
        Species.MOTE,
        failingHookOf(seed),
        ValueList.of(),
        random.nextBoolean(),
        jobs);
  }

  private static ValueList<String> dimensionsOf(SplittableRandom random) {
    return ValueList.copyOf(
        IntStream.range(0, random.nextInt(1, 5)).mapToObj(i -> "d" + i).toList());
  }

  /** In turn, so that even a short batch has each sort. */
  private static Hook failingHookOf(long seed) {
    return seed % 5 < 3
        ? Hook.FALLIBLE.get(Math.floorMod(seed / 5 * 3 + seed % 5, Hook.FALLIBLE.size()))
        : null;
  }

  boolean isOpen() {
    return ticks == 0;
  }

  boolean restartsAfter(long tick) {
    return restartTicks.contains((int) tick);
  }

  /** Some runs have none, so that what is never undone or removed can grow old. */
  boolean hasCommands() {
    return seed % 7 != 3;
  }

  /** Whether that kind has an end hook. In most runs none has, since that takes other code. */
  boolean hasEndHook(Species species) {
    return seed % 3 == 1 && species.columns.contains(Column.INT);
  }

  /** How many keys a storage and an objective start with. It is more than a page, or none. */
  int hoard() {
    return !isOpen() && hoards(seed) ? PAGE + 8 : 0;
  }

  /** Whether it costs much to read the whole world. */
  boolean isLarge() {
    return crowd > 0 || hoard() > 0;
  }

  /** The names that a dimension can have. */
  List<String> names() {
    return Stream.concat(dimensions.stream(), Stream.of("x0", "x1")).toList();
  }

  /** The value that one of the first dimensions is made with, or null. */
  Note creationOf(String dimension) {
    return dimension.equals("d2") ? new Note(seed) : null;
  }

  private static boolean hoards(long seed) {
    return seed % 40 == 20;
  }
}
