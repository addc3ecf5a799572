package dev.orrery.internal.format;

/** The byte that each value starts with. These are a part of the format. */
final class Tag {
  static final byte NULL = 0;
  static final byte FALSE = 1;
  static final byte TRUE = 2;
  static final byte BYTE = 3;
  static final byte SHORT = 4;
  static final byte CHAR = 5;
  static final byte INT = 6;
  static final byte LONG = 7;
  static final byte FLOAT = 8;
  static final byte DOUBLE = 9;
  static final byte TEXT = 10;
  static final byte UUID = 11;
  static final byte BYTES = 12;
  static final byte LIST = 13;
  static final byte MAP = 14;
  static final byte RECORD = 15;
  static final byte CONSTANT = 16;
  static final byte SAME = 17;
  static final byte BLOB = 18;
  static final byte DECIMAL = 19;
  static final byte INSTANT = 20;
  static final byte DURATION = 21;

  private Tag() {}
}
