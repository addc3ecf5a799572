package dev.orrery.lua.internal.pattern;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What {@code patterns.lua} calls where the native matcher is not safe. There is one for each Lua
 * state, for one thread at a time. The steps of a call depend on its arguments alone.
 *
 * <p>A subject's bytes go from 0 to its buffer's limit, and a pattern has one char for each byte.
 * Positions count from 1, as in Lua. A capture is returned as two values: its first and last
 * position, or a position capture and false. A search with no match returns nil. A Lua error is
 * thrown as an {@link IllegalArgumentException}.
 */
public final class Patterns {
  private static final String SPECIALS = "^$*+?.([%-";

  private static final int CACHED_PATTERNS = 128;
  private static final int CACHED_PATTERN_BYTES = 256;

  /** The steps of one scan. It reads ahead of the script at the script's cost, so it is short. */
  private static final int SLICE_STEPS = WorstCase.NATIVE_STEPS / 10;

  private static final List<@Nullable Object> NO_MATCH = Collections.singletonList(null);

  private final LongConsumer charge;
  private final Map<String, CompiledPattern> cache = new HashMap<>();

  /**
   * Creates a matcher that reports its steps to {@code charge}, about 10,000 at a time and at the
   * end of each call. {@code charge} throws to stop the call.
   */
  public Patterns(LongConsumer charge) {
    this.charge = charge;
  }

  /**
   * The longest subject on which the native matcher is sure to be quick and to raise no error, or
   * -1 if there is none. A leading {@code ^} counts as an anchor, which in {@code gmatch} it is
   * not.
   */
  public double nativeLimit(String pattern) {
    return WorstCase.nativeLimit(pattern);
  }

  /** Lua's {@code string.find}: the first and last position of a match, and then its captures. */
  public List<@Nullable Object> find(
      ByteBuffer subject, String pattern, double init, boolean plain) {
    int from = offset(init, subject);
    return counted(
        pattern,
        counter -> {
          if (plain || isPlain(pattern)) {
            int at = indexOf(subject, pattern, from, counter);
            return at < 0 ? NO_MATCH : numbers(at + 1, at + pattern.length());
          }
          CompiledPattern compiled = compile(pattern);
          PatternMatcher matcher = new PatternMatcher(compiled, subject, counter);
          return matcher.find(from)
              ? captures(
                  numbers(matcher.start() + 1, matcher.end()), matcher, compiled.captures.size())
              : NO_MATCH;
        });
  }

  /** Lua's {@code string.match}: the captures of the first match. */
  public List<@Nullable Object> match(ByteBuffer subject, String pattern, double init) {
    return counted(
        pattern,
        counter -> {
          CompiledPattern compiled = compile(pattern);
          PatternMatcher matcher = new PatternMatcher(compiled, subject, counter);
          return matcher.find(offset(init, subject))
              ? captures(numbers(), matcher, Math.max(compiled.captures.size(), 1))
              : NO_MATCH;
        });
  }

  /**
   * Finds the next matches, and returns their count, the last position that they cover, and the
   * position to go on from. A count from 1 to {@code most} says that the native matcher can safely
   * find those same matches in that slice of the subject. A count of 0 stands for one match that it
   * cannot, and is followed by the match's first position and its captures, or only the first.
   */
  public List<@Nullable Object> scan(
      ByteBuffer subject, String pattern, double from, double most, boolean firstOnly) {
    return counted(
        pattern,
        counter -> {
          CompiledPattern compiled = compile(pattern);
          PatternMatcher matcher = new PatternMatcher(compiled, subject, counter);
          if (!matcher.find((int) from - 1)) {
            return NO_MATCH;
          }
          long allowance = SLICE_STEPS / compiled.weight;
          if (most < 1
              || counter.spent() > allowance
              || !compiled.ignoresEnvironment()
              || !WorstCase.suitsNative(compiled)) {
            int wanted = firstOnly ? 1 : Math.max(compiled.captures.size(), 1);
            return captures(
                numbers(0, matcher.end(), matcher.next() + 1, matcher.start() + 1),
                matcher,
                wanted);
          }
          int count = 0;
          int end;
          int next;
          do {
            count++;
            end = matcher.end();
            next = matcher.next();
          } while (count < most && matcher.find(next, allowance));
          return numbers(count, end, next + 1);
        });
  }

  /**
   * Lua's {@code string.gsub} with a string: the result and the count. If the result needs more
   * bytes than {@code room}, it returns false and a larger room, all of which the result needs.
   */
  public List<@Nullable Object> replace(
      ByteBuffer subject, String pattern, ByteBuffer template, double most, double room) {
    return counted(
        pattern,
        counter -> {
          CompiledPattern compiled = compile(pattern);
          int limit = Math.min((int) most, compiled.anchored ? 1 : Integer.MAX_VALUE);
          return new Substitution(subject, template, (long) room, counter)
              .replace(new PatternMatcher(compiled, subject, counter), limit);
        });
  }

  private List<@Nullable Object> counted(
      String pattern, Function<StepCounter, List<@Nullable Object>> operation) {
    StepCounter counter = new StepCounter(charge);
    // Compiling is charged even if the cache saves it.
    counter.spend(pattern.length());
    try {
      return operation.apply(counter);
    } finally {
      counter.flush();
    }
  }

  private CompiledPattern compile(String pattern) {
    if (pattern.length() > CACHED_PATTERN_BYTES) {
      return PatternParser.parse(pattern);
    }
    if (cache.size() > CACHED_PATTERNS) {
      cache.clear();
    }
    return cache.computeIfAbsent(pattern, PatternParser::parse);
  }

  /** The offset that an {@code init} stands for. Lua 5.1 moves one beyond the end to the end. */
  private static int offset(double init, ByteBuffer subject) {
    long position = (long) init;
    int length = subject.limit();
    return (int) Math.max(0, Math.min(position < 0 ? length + position : position - 1, length));
  }

  private static List<@Nullable Object> numbers(int... values) {
    List<@Nullable Object> results = new ArrayList<>();
    for (int value : values) {
      results.add((double) value);
    }
    return results;
  }

  private static List<@Nullable Object> captures(
      List<@Nullable Object> results, PatternMatcher matcher, int count) {
    for (int index = 0; index < count; index++) {
      boolean position = matcher.isPosition(index);
      results.add(matcher.captureStart(index) + 1.0);
      results.add(position ? (Object) false : (Object) (double) matcher.captureEnd(index));
    }
    return results;
  }

  /** Whether {@code string.find} takes a pattern literally. It looks only as far as a NUL. */
  static boolean isPlain(String pattern) {
    for (int i = 0; i < pattern.length() && pattern.charAt(i) != 0; i++) {
      if (SPECIALS.indexOf(pattern.charAt(i)) >= 0) {
        return false;
      }
    }
    return true;
  }

  /** The offset of the first occurrence of literal text at or after another, or -1. */
  private static int indexOf(ByteBuffer subject, String text, int from, StepCounter counter) {
    int size = text.length();
    int last = subject.limit() - size;
    for (int at = from; at <= last; at++) {
      int same = 0;
      while (same < size && subject.get(at + same) == (byte) text.charAt(same)) {
        same++;
      }
      counter.spend(1 + same);
      if (same == size) {
        return at;
      }
    }
    return -1;
  }
}
