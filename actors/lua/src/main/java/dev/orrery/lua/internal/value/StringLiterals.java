package dev.orrery.lua.internal.value;

import java.util.Set;

/**
 * Lua strings in quotes. Saves depend on every choice here, so none rests on the JDK's Unicode
 * tables, which grow.
 */
final class StringLiterals {
  private static final Set<String> KEYWORDS =
      Set.of(
          "and",
          "break",
          "do",
          "else",
          "elseif",
          "end",
          "false",
          "for",
          "function",
          "if",
          "in",
          "local",
          "nil",
          "not",
          "or",
          "repeat",
          "return",
          "then",
          "true",
          "until",
          "while");

  /** The lowest code point that takes 2, 3 and 4 bytes. */
  private static final int[] LOWEST = {0x80, 0x800, 0x10000};

  private StringLiterals() {}

  /** Whether a key needs no quotes. */
  static boolean isName(String bytes) {
    for (int i = 0; i < bytes.length(); i++) {
      if (!isNamePart(bytes.charAt(i))) {
        return false;
      }
    }
    return !bytes.isEmpty() && bytes.charAt(0) > '9' && !KEYWORDS.contains(bytes);
  }

  static boolean isNamePart(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
  }

  static String of(String bytes) {
    StringBuilder out = new StringBuilder(bytes.length() + 2);
    append(out, bytes);
    return out.toString();
  }

  static void append(StringBuilder out, String bytes) {
    out.append('"');
    int at = 0;
    while (at < bytes.length()) {
      char c = bytes.charAt(at);
      int point = c < 0x80 ? -1 : pointAt(bytes, at);
      if (isReadable(point)) {
        out.appendCodePoint(point);
        at += lengthOf(c);
      } else {
        appendByte(out, c);
        at++;
      }
    }
    out.append('"');
  }

  private static void appendByte(StringBuilder out, char c) {
    switch (c) {
      case '"', '\\' -> out.append('\\').append(c);
      case '\n' -> out.append("\\n");
      case '\r' -> out.append("\\r");
      case '\t' -> out.append("\\t");
      default -> {
        if (c >= ' ' && c <= '~') {
          out.append(c);
        } else if (c <= 0xff) {
          out.append('\\').append(c / 100).append(c / 10 % 10).append(c % 10);
        } else {
          throw new IllegalArgumentException(
              "a Lua string holds bytes, and " + (int) c + " is none");
        }
      }
    }
  }

  /**
   * Whether a code point is written unescaped. Those that break or reorder a line are not, nor
   * those that tools drop or use to mark damage.
   */
  private static boolean isReadable(int point) {
    return point >= 0xa0
        && point <= 0x10ffff
        && !(point >= 0x2028 && point <= 0x202e)
        && !(point >= 0x2066 && point <= 0x2069)
        && !(point >= 0xd800 && point <= 0xdfff)
        && point != 0xfeff
        && !(point >= 0xfffd && point <= 0xffff);
  }

  /** The code point whose shortest UTF-8 form starts there, or -1. */
  private static int pointAt(String bytes, int at) {
    char first = bytes.charAt(at);
    int length = lengthOf(first);
    if (first < 0xc0 || first > 0xf7 || at + length > bytes.length()) {
      return -1;
    }
    int point = first & (0x7f >> length);
    for (int i = 1; i < length; i++) {
      char next = bytes.charAt(at + i);
      if (next < 0x80 || next > 0xbf) {
        return -1;
      }
      point = (point << 6) | (next & 0x3f);
    }
    return point < LOWEST[length - 2] ? -1 : point;
  }

  private static int lengthOf(char first) {
    return first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
  }
}
