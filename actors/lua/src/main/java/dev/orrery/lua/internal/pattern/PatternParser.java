package dev.orrery.lua.internal.pattern;

import dev.orrery.lua.internal.pattern.CompiledPattern.Capture;
import dev.orrery.lua.internal.pattern.CompiledPattern.Item;
import dev.orrery.lua.internal.pattern.CompiledPattern.Item.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compiles a pattern. It never throws: a fault becomes the last item, as Lua finds it lazily. */
final class PatternParser {
  /** Bounds a pattern's memory, and the matcher's stack, which has at most one entry per item. */
  static final int MAX_ITEMS = 1 << 20;

  private static final int MAX_CAPTURES = 32;

  private final String text;
  private final List<Item> items = new ArrayList<>();
  private final List<Capture> captures = new ArrayList<>();
  private @Nullable String fault;
  private int at;

  private PatternParser(String text) {
    this.text = text;
  }

  static CompiledPattern parse(String pattern) {
    return new PatternParser(pattern).compiled();
  }

  private CompiledPattern compiled() {
    boolean anchored = take('^');
    while (fault == null && peek(0) != 0) {
      item();
      if (items.size() > MAX_ITEMS) {
        fault = "pattern too complex (over " + MAX_ITEMS + " items)";
      }
    }
    items.add(Item.of(fault == null ? Kind.ACCEPT : Kind.FAULT, 0));
    return new CompiledPattern(items, captures, anchored, fault);
  }

  private void item() {
    char escaped = peek(0) == '%' ? peek(1) : 0;
    if (take('(')) {
      open();
    } else if (take(')')) {
      close();
    } else if (peek(1) == 0 && take('$')) {
      items.add(Item.of(Kind.AT_END, 0));
    } else if (escaped == 'b') {
      balanced();
    } else if (escaped == 'f') {
      frontier();
    } else if (escaped >= '0' && escaped <= '9') {
      backReference(escaped - '1');
    } else {
      repeated();
    }
  }

  private void open() {
    if (captures.size() == MAX_CAPTURES) {
      fault = "too many captures";
      return;
    }
    boolean position = take(')');
    items.add(Item.of(position ? Kind.POSITION : Kind.OPEN, captures.size()));
    captures.add(position ? Capture.POSITION : Capture.UNFINISHED);
  }

  private void close() {
    int index = captures.lastIndexOf(Capture.UNFINISHED);
    if (index < 0) {
      fault = "invalid pattern capture";
      return;
    }
    captures.set(index, Capture.TEXT);
    items.add(Item.of(Kind.CLOSE, index));
  }

  private void balanced() {
    if (peek(2) == 0 || peek(3) == 0) {
      fault = "unbalanced pattern";
      return;
    }
    items.add(new Item(Kind.BALANCED, ByteSet.of(peek(2)), peek(3), 1));
    at += 4;
  }

  private void frontier() {
    at += 2;
    if (peek(0) != '[') {
      fault = "missing '[' after '%f' in pattern";
      return;
    }
    Item set = bracketed();
    if (set != null) {
      items.add(new Item(Kind.FRONTIER, set.set(), 0, 2 * set.weight()));
    }
  }

  private void backReference(int index) {
    at += 2;
    if (index < 0 || index >= captures.size() || captures.get(index) == Capture.UNFINISHED) {
      fault = "invalid capture index";
    } else if (captures.get(index) == Capture.POSITION) {
      // No text equals a position.
      items.add(Item.of(Kind.ONE, 0));
    } else {
      items.add(Item.of(Kind.BACK_REFERENCE, index));
    }
  }

  private void repeated() {
    Item one = peek(0) == '[' ? bracketed() : single();
    if (one == null) {
      return;
    }
    if (take('?')) {
      items.add(one.as(Kind.OPTIONAL));
    } else if (take('*')) {
      items.add(one.as(Kind.GREEDY));
    } else if (take('-')) {
      items.add(one.as(Kind.LAZY));
    } else {
      items.add(one);
      if (take('+')) {
        items.add(one.as(Kind.GREEDY));
      }
    }
  }

  private @Nullable Item single() {
    char first = text.charAt(at++);
    if (first != '%') {
      return new Item(Kind.ONE, first == '.' ? ByteSet.ALL : ByteSet.of(first), 0, 1);
    }
    if (peek(0) == 0) {
      fault = "malformed pattern (ends with '%')";
      return null;
    }
    return new Item(Kind.ONE, ByteSet.escaped(text.charAt(at++)), 0, 2);
  }

  private @Nullable Item bracketed() {
    at++;
    boolean negated = take('^');
    int first = at;
    // The first member may be a closing bracket.
    while (at == first || peek(0) != ']') {
      if (peek(0) == 0) {
        fault = "malformed pattern (missing ']')";
        return null;
      }
      at += peek(0) == '%' && peek(1) != 0 ? 2 : 1;
    }
    int end = at++;
    ByteSet set = members(first, end);
    return new Item(Kind.ONE, negated ? set.complement() : set, 0, 2 + (end - first) / 2);
  }

  private ByteSet members(int first, int end) {
    ByteSet set = ByteSet.NONE;
    int next = first;
    while (next < end) {
      char member = text.charAt(next);
      if (member == '%') {
        set = set.union(ByteSet.escaped(text.charAt(next + 1)));
        next += 2;
      } else if (next + 2 < end && text.charAt(next + 1) == '-') {
        set = set.union(ByteSet.range(member, text.charAt(next + 2)));
        next += 3;
      } else {
        set = set.union(ByteSet.of(member));
        next++;
      }
    }
    return set;
  }

  /** The character that far ahead, or NUL past the end. In Lua 5.1 either ends a pattern. */
  private char peek(int ahead) {
    return at + ahead < text.length() ? text.charAt(at + ahead) : 0;
  }

  private boolean take(char expected) {
    boolean found = peek(0) == expected;
    at += found ? 1 : 0;
    return found;
  }
}
