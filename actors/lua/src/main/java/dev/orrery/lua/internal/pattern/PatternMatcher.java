package dev.orrery.lua.internal.pattern;

import dev.orrery.lua.internal.pattern.CompiledPattern.Capture;
import dev.orrery.lua.internal.pattern.CompiledPattern.Item;
import dev.orrery.lua.internal.pattern.CompiledPattern.Item.Kind;
import java.nio.ByteBuffer;

/**
 * Matches one pattern against one subject, without recursion. Offsets count from 0.
 *
 * <p>It tries what the native matcher tries, in the same order, so its steps also tell what that
 * would cost. The stack has at most one entry for each choice in the pattern, and so no more than
 * {@link PatternParser#MAX_ITEMS}. Captures need no undoing, since every way forward sets them
 * again.
 */
final class PatternMatcher {
  private static final int FAILED = -1;

  /** The most bytes that are scanned before their steps are counted. */
  private static final int STRIDE = 8192;

  private final CompiledPattern compiled;
  private final ByteBuffer subject;
  private final int length;
  private final StepCounter counter;

  /** The start and end of each capture. */
  private final int[] bounds;

  /** For each open choice: its item, the offset that it has reached, and the one it began at. */
  private final int[] stack;

  private int top;
  private int start;
  private int end;

  PatternMatcher(CompiledPattern compiled, ByteBuffer subject, StepCounter counter) {
    this.compiled = compiled;
    this.subject = subject;
    this.length = subject.limit();
    this.counter = counter;
    this.bounds = new int[2 * compiled.captures.size()];
    this.stack = new int[3 * compiled.choices];
  }

  /** Looks for the first match at or after an offset, or only there if the pattern is anchored. */
  boolean find(int from) {
    return find(from, Long.MAX_VALUE);
  }

  /**
   * Looks for the first match at or after an offset, but gives up, as if there were no match, once
   * the counter has passed {@code allowance} steps.
   */
  boolean find(int from, long allowance) {
    if (compiled.anchored) {
      return attempt(from, allowance);
    }
    for (int at = from; at <= length && counter.spent() <= allowance; at++) {
      at = run(compiled.starts, false, at);
      if (attempt(at, allowance)) {
        return counter.spent() <= allowance;
      }
    }
    return false;
  }

  int start() {
    return start;
  }

  int end() {
    return end;
  }

  /** Where the search for the next match begins. */
  int next() {
    return end == start ? end + 1 : end;
  }

  /** Where a capture starts. In a pattern without captures, the whole match is capture 0. */
  int captureStart(int index) {
    return bounds.length == 0 ? start : bounds[2 * index];
  }

  int captureEnd(int index) {
    return bounds.length == 0 ? end : bounds[2 * index + 1];
  }

  /** Whether a capture is a position. Throws Lua's error if it cannot be read at all. */
  boolean isPosition(int index) {
    if (index >= Math.max(compiled.captures.size(), 1)) {
      throw new IllegalArgumentException("invalid capture index");
    }
    Capture capture = bounds.length == 0 ? Capture.TEXT : compiled.captures.get(index);
    if (capture == Capture.UNFINISHED) {
      throw new IllegalArgumentException("unfinished capture");
    }
    return capture == Capture.POSITION;
  }

  private boolean attempt(int from, long allowance) {
    Item[] items = compiled.items;
    top = 0;
    int index = 0;
    int at = from;
    while (true) {
      counter.spend(1);
      Item item = items[index];
      if (item.kind() == Kind.ACCEPT) {
        start = from;
        end = at;
        return true;
      }
      at = advance(item, index++, at);
      if (at == FAILED) {
        at = backtrack();
        if (at == FAILED || counter.spent() > allowance) {
          return false;
        }
        index = stack[top - 3] + 1;
      }
    }
  }

  /** The offset after an item's first choice. */
  private int advance(Item item, int index, int at) {
    ByteSet set = item.set();
    return switch (item.kind()) {
      case ONE -> accepts(set, at) ? at + 1 : FAILED;
      case OPTIONAL -> accepts(set, at) ? choose(index, at + 1, at) : at;
      case GREEDY -> choose(index, run(set, true, at), at);
      case LAZY -> choose(index, at, at);
      case OPEN, POSITION -> mark(2 * item.operand(), at);
      case CLOSE -> mark(2 * item.operand() + 1, at);
      case BACK_REFERENCE -> repeat(item.operand(), at);
      case BALANCED -> accepts(set, at) ? balance(byteAt(at), item.operand(), at + 1) : FAILED;
      case FRONTIER -> !set.has(byteOrNul(at - 1)) && set.has(byteOrNul(at)) ? at : FAILED;
      case AT_END -> at == length ? at : FAILED;
      case FAULT, ACCEPT -> throw new IllegalArgumentException(String.valueOf(compiled.fault));
    };
  }

  private int choose(int index, int reached, int began) {
    stack[top] = index;
    stack[top + 1] = reached;
    stack[top + 2] = began;
    top += 3;
    return reached;
  }

  /** Takes the next length of the latest choice that has one, and leaves that choice on top. */
  private int backtrack() {
    for (; top > 0; top -= 3) {
      Item item = compiled.items[stack[top - 3]];
      int reached = stack[top - 2];
      if (item.kind() == Kind.LAZY) {
        if (accepts(item.set(), reached)) {
          return ++stack[top - 2];
        }
      } else if (reached > stack[top - 1]) {
        return --stack[top - 2];
      }
    }
    return FAILED;
  }

  private int mark(int bound, int at) {
    bounds[bound] = at;
    return at;
  }

  /** The end of the run of bytes that are all inside a set, or all outside it. */
  private int run(ByteSet set, boolean inside, int from) {
    int at = from;
    while (true) {
      int began = at;
      int stop = at + Math.min(STRIDE, length - at);
      while (at < stop && set.has(byteAt(at)) == inside) {
        at++;
      }
      counter.spend(at - began);
      if (at - began < STRIDE) {
        return at;
      }
    }
  }

  private int repeat(int capture, int at) {
    int first = bounds[2 * capture];
    int size = bounds[2 * capture + 1] - first;
    if (size > length - at) {
      return FAILED;
    }
    int same = 0;
    while (same < size && byteAt(first + same) == byteAt(at + same)) {
      same++;
    }
    counter.spend(same);
    return same == size ? at + size : FAILED;
  }

  private int balance(int opener, int closer, int from) {
    int depth = 1;
    for (int at = from; at < length; at++) {
      counter.spend(1);
      int b = byteAt(at);
      if (b == closer) {
        if (--depth == 0) {
          return at + 1;
        }
      } else if (b == opener) {
        depth++;
      }
    }
    return FAILED;
  }

  private boolean accepts(ByteSet set, int at) {
    return at < length && set.has(byteAt(at));
  }

  private int byteOrNul(int at) {
    return at >= 0 && at < length ? byteAt(at) : 0;
  }

  private int byteAt(int at) {
    return Byte.toUnsignedInt(subject.get(at));
  }
}
