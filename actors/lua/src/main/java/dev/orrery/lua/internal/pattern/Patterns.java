package dev.orrery.lua.internal.pattern;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What {@code patterns.lua} calls where the native matcher is not safe. There is one for each Lua
 * state, for one thread at a time. The steps of a call depend on its arguments alone.
 *
 * <p>Every operation starts with a subject and a pattern. Positions count from 1, as in Lua. A
 * capture is returned as two values: its first and last position, or a position capture and false.
 *
 * <ul>
 *   <li>{@code find(s, p, init, plain)}: the first and last position, then the captures.
 *   <li>{@code match(s, p, init)}: the captures.
 *   <li>{@code scan(s, p, from, most, firstOnly)}: the next matches. It gives their count, the last
 *       position that they cover, and the position to go on from. A count from 1 to {@code most}
 *       says that the native matcher can safely find those same matches in that slice of the
 *       subject. A count of 0 stands for one match that it cannot, and is followed by the match's
 *       first position and its captures, or only the first of them.
 *   <li>{@code replace(s, p, template, most, room)}: the result of {@code gsub} and its count, or
 *       false and more room to try again with, all of which the result needs.
 * </ul>
 *
 * <p>The first three give nil if there is no match.
 */
public final class Patterns {
  /** The arguments of a call, counted from 0 after the operation. */
  public interface Arguments {

    /** A string's bytes, from 0 to the buffer's limit. They need only last until the call ends. */
    ByteBuffer bytes(int index);

    /** A string, with one char for each byte. */
    String string(int index);

    /** The number at that index. */
    double number(int index);

    /** Whether a value is neither nil nor false. */
    boolean isTrue(int index);
  }

  /** A Lua error, with the message that the native function gives. */
  static final class PatternException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    PatternException(String message) {
      super(message);
    }
  }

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

  /**
   * Runs an operation.
   *
   * @return nulls, booleans, doubles, and strings with one char for each byte
   * @throws IllegalArgumentException with the message of a Lua error
   */
  public List<@Nullable Object> call(String operation, Arguments arguments) {
    StepCounter counter = new StepCounter(charge);
    ByteBuffer subject = arguments.bytes(0);
    String pattern = arguments.string(1);
    // Compiling is charged even if the cache saves it.
    counter.spend(pattern.length());
    List<@Nullable Object> results;
    try {
      results =
          switch (operation) {
            case "find" -> find(subject, pattern, arguments, counter);
            case "match" -> match(subject, compile(pattern), arguments, counter);
            case "scan" -> scan(subject, compile(pattern), arguments, counter);
            case "replace" -> replace(subject, compile(pattern), arguments, counter);
            default -> throw new PatternException("no pattern operation is named " + operation);
          };
    } catch (PatternException e) {
      counter.flush();
      throw e;
    }
    counter.flush();
    return results;
  }

  private List<@Nullable Object> find(
      ByteBuffer subject, String pattern, Arguments arguments, StepCounter counter) {
    int from = offset(arguments.number(2), subject);
    if (PlainSearch.isPlain(pattern) || arguments.isTrue(3)) {
      int at = PlainSearch.indexOf(subject, pattern, from, counter);
      return at < 0 ? NO_MATCH : numbers(at + 1, at + pattern.length());
    }
    CompiledPattern compiled = compile(pattern);
    PatternMatcher matcher = new PatternMatcher(compiled, subject, counter);
    if (!matcher.find(from)) {
      return NO_MATCH;
    }
    return captures(numbers(matcher.start() + 1, matcher.end()), matcher, compiled.captures.size());
  }

  private static List<@Nullable Object> match(
      ByteBuffer subject, CompiledPattern compiled, Arguments arguments, StepCounter counter) {
    PatternMatcher matcher = new PatternMatcher(compiled, subject, counter);
    if (!matcher.find(offset(arguments.number(2), subject))) {
      return NO_MATCH;
    }
    return captures(numbers(), matcher, Math.max(compiled.captures.size(), 1));
  }

  private static List<@Nullable Object> scan(
      ByteBuffer subject, CompiledPattern compiled, Arguments arguments, StepCounter counter) {
    PatternMatcher matcher = new PatternMatcher(compiled, subject, counter);
    if (!matcher.find((int) arguments.number(2) - 1)) {
      return NO_MATCH;
    }
    double most = arguments.number(3);
    long allowance = SLICE_STEPS / compiled.weight;
    if (most < 1
        || counter.spent() > allowance
        || !compiled.ignoresEnvironment()
        || !WorstCase.suitsNative(compiled)) {
      int wanted = arguments.isTrue(4) ? 1 : Math.max(compiled.captures.size(), 1);
      return captures(
          numbers(0, matcher.end(), matcher.next() + 1, matcher.start() + 1), matcher, wanted);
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
  }

  private static List<@Nullable Object> replace(
      ByteBuffer subject, CompiledPattern compiled, Arguments arguments, StepCounter counter) {
    Substitution substitution =
        new Substitution(subject, arguments.bytes(2), (long) arguments.number(4), counter);
    int most = Math.min((int) arguments.number(3), compiled.anchored ? 1 : Integer.MAX_VALUE);
    int count = substitution.replace(new PatternMatcher(compiled, subject, counter), most);
    String text = substitution.text();
    List<@Nullable Object> results = new ArrayList<>();
    results.add(text == null ? (Object) false : text);
    results.add((double) (text == null ? substitution.size() : count));
    return results;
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
}
