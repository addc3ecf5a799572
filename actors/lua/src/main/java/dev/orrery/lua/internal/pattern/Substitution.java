package dev.orrery.lua.internal.pattern;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One {@code gsub} with a string for its replacement. The result may be vastly longer than the
 * arguments, so it is built only as far as there is room, and measured for a while beyond.
 */
final class Substitution {
  /** Beyond this a result is refused, whatever the memory limit. */
  private static final int MAX_BYTES = 1 << 29;

  /** Measuring stops at this many times the room, so that the memory limit is checked early. */
  private static final int GROWTH = 4;

  private final ByteBuffer subject;
  private final ByteBuffer template;
  private final StepCounter counter;

  /** Whether only to measure the result, since the room given is over {@link #MAX_BYTES}. */
  private final boolean onlyMeasures;

  private final long room;
  private byte[] result = new byte[256];
  private long size;

  Substitution(ByteBuffer subject, ByteBuffer template, long room, StepCounter counter) {
    this.subject = subject;
    this.template = template;
    onlyMeasures = room > MAX_BYTES;
    this.room = onlyMeasures ? 0 : room;
    this.counter = counter;
  }

  /** Replaces up to some number of matches, and returns what {@link Patterns#replace} does. */
  List<@Nullable Object> replace(PatternMatcher matcher, int most) {
    int count = 0;
    int copied = 0;
    int from = 0;
    long reach = onlyMeasures ? MAX_BYTES : room * GROWTH;
    while (count < most && size <= reach && matcher.find(from)) {
      count++;
      append(subject, copied, matcher.start());
      expand(matcher);
      copied = matcher.end();
      from = matcher.next();
    }
    append(subject, copied, subject.limit());
    if (onlyMeasures && size > MAX_BYTES) {
      throw new IllegalArgumentException(
          "the result of gsub is larger than " + (MAX_BYTES >> 20) + " MiB");
    }
    return size > room
        ? Arrays.asList(false, (double) size)
        : Arrays.asList(
            new String(result, 0, (int) size, StandardCharsets.ISO_8859_1), (double) count);
  }

  private void expand(PatternMatcher matcher) {
    int length = template.limit();
    counter.spend(length);
    int literal = 0;
    int at = 0;
    while (at < length) {
      if (template.get(at) == '%') {
        append(template, literal, at);
        escape(matcher, at + 1);
        at += 2;
        literal = Math.min(at, length);
      } else {
        at++;
      }
    }
    append(template, literal, length);
  }

  private void escape(PatternMatcher matcher, int at) {
    if (at == template.limit()) {
      // Lua 5.1 escapes the NUL that ends its string.
      append("\0");
      return;
    }
    int digit = template.get(at) - '0';
    if (digit < 0 || digit > 9) {
      append(template, at, at + 1);
    } else if (digit == 0) {
      append(subject, matcher.start(), matcher.end());
    } else if (matcher.isPosition(digit - 1)) {
      append(Integer.toString(matcher.captureStart(digit - 1) + 1));
    } else {
      append(subject, matcher.captureStart(digit - 1), matcher.captureEnd(digit - 1));
    }
  }

  private void append(String text) {
    append(ByteBuffer.wrap(text.getBytes(StandardCharsets.ISO_8859_1)), 0, text.length());
  }

  private void append(ByteBuffer source, int from, int to) {
    int count = to - from;
    size += count;
    if (size > room || count == 0) {
      return;
    }
    if (size > result.length) {
      result = Arrays.copyOf(result, (int) Math.min(room, 2 * size));
    }
    source.get(from, result, (int) size - count, count);
    counter.spend(count / StepCounter.BYTES_PER_STEP);
  }
}
