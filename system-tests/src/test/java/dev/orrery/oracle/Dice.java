package dev.orrery.oracle;

import java.util.List;
import java.util.SplittableRandom;

/** The choices of one hook call. They depend on nothing but the call, so a model has no state. */
public final class Dice {
  private final SplittableRandom random;

  public Dice(long... keys) {
    long mixed = 0;
    for (long key : keys) {
      mixed = new SplittableRandom(mixed ^ key).nextLong();
    }
    random = new SplittableRandom(mixed);
  }

  public int below(int bound) {
    return random.nextInt(bound);
  }

  public boolean oneIn(int odds) {
    return below(odds) == 0;
  }

  public long anyLong() {
    return random.nextLong();
  }

  public <T> T among(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  Note note() {
    return new Note(below(1_000_000));
  }

  /** An id that an entity or a timer may well have by that tick. */
  long id(Scenario scenario, long tick) {
    long ordinal = below(scenario.dimensions().size() + (oneIn(3) ? 4 : 0));
    return ordinal << 40 | 1 + below(10 + 3 * (int) tick);
  }

  Selector selector() {
    return switch (below(5)) {
      case 0 -> Selector.of(among(Species.ALL));
      case 1 -> Selector.having(among(Column.DATA));
      case 2 -> Selector.having(among(Column.DATA), among(Column.DATA));
      default -> Selector.EVERYTHING;
    };
  }
}
