package dev.orrery.lua.internal.pattern;

import dev.orrery.lua.internal.pattern.CompiledPattern.Item;
import dev.orrery.lua.internal.pattern.CompiledPattern.Item.Kind;
import java.util.Arrays;

/**
 * Bounds the steps that the native matcher takes to find every match of a pattern in any subject.
 *
 * <p>It goes through the items from last to first, and the fields describe "the rest": the items
 * seen so far. A repetition multiplies the cost of the rest by the subject's length, except in two
 * cases, which cover most patterns in use. If the rest cannot fail, it is tried once. If it cannot
 * start on a byte that the repetition accepts, all tries but one fail at once.
 */
final class WorstCase {
  /**
   * What one native call may take: a millisecond or so. Such calls are not charged, so this is low
   * enough for the count hook to stop a loop of them in good time.
   */
  static final int NATIVE_STEPS = 250_000;

  /** Longer patterns are not worth the analysis. */
  static final int MAX_PATTERN_BYTES = 1000;

  /** The native matcher recurses for each choice, and twice for each of up to 32 captures. */
  private static final int MAX_CHOICES = 64;

  /** Handing over a match or a capture makes a string. */
  private static final int RESULT_STEPS = 6;

  /** The cost of one try of the items seen so far. */
  private Cost attempt = Cost.of(1);

  /** The bytes on which a try of the rest can take more than {@link #quickSteps}. */
  private ByteSet starts = ByteSet.NONE;

  private double quickSteps = 1;
  private boolean neverFails = true;
  private boolean matchesAtEnd = true;

  /** Steps for a byte that is sure to be part of a match, and so is never scanned again. */
  private int matchedByteSteps;

  private WorstCase() {}

  /** Whether the native matcher can neither raise an error on a pattern nor recurse deeply. */
  static boolean suitsNative(CompiledPattern compiled) {
    return compiled.isWellFormed() && compiled.choices <= MAX_CHOICES;
  }

  /** The longest subject that the native matcher may be given, or -1. */
  static int nativeLimit(String pattern) {
    if (pattern.length() > MAX_PATTERN_BYTES) {
      return -1;
    }
    CompiledPattern compiled = PatternParser.parse(pattern);
    if (!suitsNative(compiled)) {
      return -1;
    }
    Cost cost = of(compiled);
    if (Patterns.isPlain(pattern)) {
      // Here find compares what follows a NUL as well.
      cost = cost.plus(Cost.perByte((double) pattern.length() / StepCounter.BYTES_PER_STEP));
    }
    // A cost that grows at all takes a step for each byte, so only a constant one gets this far.
    if (cost.at(NATIVE_STEPS) <= NATIVE_STEPS) {
      return Integer.MAX_VALUE;
    }
    int safe = -1;
    int unsafe = NATIVE_STEPS;
    while (unsafe - safe > 1) {
      int middle = (safe + unsafe) / 2;
      if (cost.at(middle) <= NATIVE_STEPS) {
        safe = middle;
      } else {
        unsafe = middle;
      }
    }
    return safe;
  }

  /** The most steps that a well-formed pattern takes, by the length of the subject. */
  static Cost of(CompiledPattern compiled) {
    WorstCase rest = new WorstCase();
    for (int index = compiled.items.length - 2; index >= 0; index--) {
      rest.prepend(compiled.items[index]);
    }
    Cost once = rest.attempt.plus(RESULT_STEPS * Math.max(compiled.captures.size(), 1.0));
    return (compiled.anchored ? once : once.everywhere()).plus(Cost.perByte(rest.matchedByteSteps));
  }

  private void prepend(Item item) {
    switch (item.kind()) {
      case OPEN, CLOSE, POSITION -> pass(1);
      case ONE -> require(item.set(), Cost.of(item.weight()), item.weight());
      case BALANCED -> require(item.set(), Cost.perByte(1), 1);
      case BACK_REFERENCE -> require(ByteSet.ALL, Cost.perByte(1), 1);
      case FRONTIER -> {
        pass(item.weight());
        neverFails = false;
        matchesAtEnd = false;
      }
      case AT_END -> {
        attempt = attempt.plus(1);
        neverFails = false;
      }
      case OPTIONAL, GREEDY, LAZY -> choose(item);
      case FAULT, ACCEPT -> throw new IllegalStateException(item + " is only ever the last item");
    }
  }

  private void pass(int steps) {
    attempt = attempt.plus(steps);
    quickSteps += steps;
  }

  private void require(ByteSet first, Cost cost, int stepsToFail) {
    attempt = attempt.plus(cost);
    starts = first;
    quickSteps = stepsToFail;
    neverFails = false;
    matchesAtEnd = false;
  }

  private void choose(Item item) {
    int weight = item.weight();
    boolean repeats = item.kind() != Kind.OPTIONAL;
    if (neverFails) {
      if (item.kind() == Kind.GREEDY) {
        matchedByteSteps = Math.max(matchedByteSteps, weight);
      }
    } else if (item.set().overlaps(starts)) {
      attempt = repeats ? attempt.plus(weight).everywhere() : attempt.plus(attempt);
    } else {
      attempt = attempt.plus(repeats ? Cost.perByte(weight + quickSteps) : Cost.of(quickSteps));
    }
    pass(weight);
    starts = starts.union(item.set());
    neverFails |= repeats && matchesAtEnd && item.set().isAll();
  }

  /**
   * A number of steps that grows with the bytes left in the subject, {@code n}. Term {@code k} is a
   * multiple of {@code C(n + k, k)}, so that summing over all lengths up to {@code n} just moves
   * each term up by one.
   */
  static final class Cost {
    private final double[] terms;

    private Cost(double... terms) {
      this.terms = terms;
    }

    static Cost of(double steps) {
      return new Cost(steps);
    }

    /** A cost of that many steps for each byte, and once more for the end. */
    static Cost perByte(double steps) {
      return new Cost(0, steps);
    }

    Cost plus(double steps) {
      return plus(of(steps));
    }

    Cost plus(Cost other) {
      double[] sum = Arrays.copyOf(terms, Math.max(terms.length, other.terms.length));
      for (int k = 0; k < other.terms.length; k++) {
        sum[k] += other.terms[k];
      }
      return new Cost(sum);
    }

    /** The cost of one such attempt from every offset. */
    Cost everywhere() {
      double[] sum = new double[terms.length + 1];
      System.arraycopy(terms, 0, sum, 1, terms.length);
      return new Cost(sum);
    }

    double at(int length) {
      double steps = 0;
      double ways = 1;
      for (int k = 0; k < terms.length; k++) {
        // An infinite number of ways times no steps would be NaN.
        steps += terms[k] == 0 ? 0 : terms[k] * ways;
        ways = ways * (length + k + 1.0) / (k + 1);
      }
      return steps;
    }
  }
}
