package dev.orrery.lua.internal.pattern;

import java.nio.ByteBuffer;

/** Finds literal text, and counts the steps that it takes. */
final class PlainSearch {
  private static final String SPECIALS = "^$*+?.([%-";

  private PlainSearch() {}

  /** Whether {@code string.find} takes a pattern literally. It looks only as far as a NUL. */
  static boolean isPlain(String pattern) {
    for (int i = 0; i < pattern.length() && pattern.charAt(i) != 0; i++) {
      if (SPECIALS.indexOf(pattern.charAt(i)) >= 0) {
        return false;
      }
    }
    return true;
  }

  /** The offset of the first occurrence at or after another, or -1. */
  static int indexOf(ByteBuffer subject, String text, int from, StepCounter counter) {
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
