package dev.orrery.lua.internal.luanti;

import dev.orrery.lua.internal.value.LuaStrings;

/**
 * Reads a format of {@code string.pack}, as in section 6.4.2 of Lua 5.4's manual, one option at a
 * time. The native sizes and order are those of a little-endian 64-bit machine, on every machine.
 */
final class PackFormat {
  private static final int MAX_INTEGER_BYTES = 16;

  enum Option {
    SIGNED,
    UNSIGNED,
    FLOAT,
    FIXED_STRING,
    COUNTED_STRING,
    ZERO_ENDED_STRING,
    PADDING
  }

  Option type = Option.PADDING;

  /** The bytes of the option, without the text of a string whose length varies. */
  int size;

  /** The bytes that go before the option to align it. */
  int gap;

  boolean isBigEndian;

  private final String format;
  private int at;
  private int maxAlignment = 1;

  PackFormat(String format) {
    this.format = format;
  }

  /** Moves to the next option, which follows that many bytes, and says whether there is one. */
  boolean next(long offset) {
    if (at == format.length()) {
      return false;
    }
    boolean onlyAligns = format.charAt(at) == 'X';
    if (onlyAligns) {
      at++;
    }
    read(at < format.length() ? format.charAt(at++) : ' ');
    if (onlyAligns && (size == 0 || type == Option.FIXED_STRING)) {
      throw new IllegalArgumentException("X in a format needs an option to align to");
    }
    int alignment = type == Option.FIXED_STRING ? 1 : Math.max(1, Math.min(size, maxAlignment));
    if (Integer.bitCount(alignment) != 1) {
      throw new IllegalArgumentException("the format asks for an alignment that is no power of 2");
    }
    gap = (int) (-offset & (alignment - 1));
    if (onlyAligns) {
      set(Option.PADDING, 0);
    }
    return true;
  }

  private void read(char option) {
    Option integer = option >= 'a' ? Option.SIGNED : Option.UNSIGNED;
    set(Option.PADDING, 0);
    switch (option) {
      case 'b', 'B' -> set(integer, 1);
      case 'h', 'H' -> set(integer, 2);
      case 'i', 'I' -> set(integer, integerSize(4));
      case 'l', 'L', 'j', 'J', 'T' -> set(integer, 8);
      case 'f' -> set(Option.FLOAT, 4);
      case 'd', 'n' -> set(Option.FLOAT, 8);
      case 'c' -> set(Option.FIXED_STRING, number(-1));
      case 's' -> set(Option.COUNTED_STRING, integerSize(8));
      case 'z' -> set(Option.ZERO_ENDED_STRING, 0);
      case 'x' -> set(Option.PADDING, 1);
      case '<', '=', '>' -> isBigEndian = option == '>';
      case '!' -> maxAlignment = integerSize(8);
      case ' ' -> {}
      default ->
          throw new IllegalArgumentException(
              "a format has no option '" + LuaStrings.toJava(String.valueOf(option)) + "'");
    }
    if (size < 0) {
      throw new IllegalArgumentException("c in a format needs a size");
    }
  }

  private void set(Option newType, int newSize) {
    type = newType;
    size = newSize;
  }

  private int integerSize(int usual) {
    int bytes = number(usual);
    if (bytes < 1 || bytes > MAX_INTEGER_BYTES) {
      throw new IllegalArgumentException("a size in a format is from 1 to 16, not " + bytes);
    }
    return bytes;
  }

  private int number(int usual) {
    int start = at;
    long number = 0;
    for (; at < format.length() && format.charAt(at) >= '0' && format.charAt(at) <= '9'; at++) {
      number = 10 * number + (format.charAt(at) - '0');
      if (number > Integer.MAX_VALUE) {
        throw new IllegalArgumentException("a size in the format is too large");
      }
    }
    return at == start ? usual : (int) number;
  }
}
