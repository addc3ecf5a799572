package dev.orrery.lua.internal.pattern;

/**
 * One element of a compiled pattern.
 *
 * @param set the bytes that it accepts, or that open a balanced run
 * @param operand the index of its capture, or the byte that closes a balanced run
 * @param weight the steps that the native matcher takes over one byte, as it rereads a set's text
 */
record Item(Kind kind, ByteSet set, int operand, int weight) {
  enum Kind {
    ONE,
    OPTIONAL,
    /** {@code x*}. A {@code x+} is compiled as {@code xx*}. */
    GREEDY,
    LAZY,
    OPEN,
    CLOSE,
    POSITION,
    BACK_REFERENCE,
    BALANCED,
    FRONTIER,
    AT_END,
    /** The pattern is malformed from here on, which is an error only if a match gets this far. */
    FAULT,
    ACCEPT
  }

  static Item of(Kind kind, int operand) {
    return new Item(kind, ByteSet.NONE, operand, 1);
  }

  Item as(Kind other) {
    return new Item(other, set, operand, weight);
  }

  /** Whether a match can come back to this item, to try it at another length. */
  boolean isChoice() {
    return kind == Kind.OPTIONAL || kind == Kind.GREEDY || kind == Kind.LAZY;
  }
}
