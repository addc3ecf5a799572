package dev.orrery.lua.internal.luanti;

import java.util.Arrays;

/** The literals and matches of one block of RFC 1951, and their encoding in Huffman codes. */
final class DeflateBlock {
  private static final int END = 256;
  private static final int LENGTH_SYMBOLS = 286;
  private static final int DISTANCE_SYMBOLS = 30;
  private static final int[] HEADER_ORDER = {
    16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15
  };
  private static final HuffmanCode FIXED_LENGTHS = fixedLengths();
  private static final HuffmanCode FIXED_DISTANCES =
      new HuffmanCode(Arrays.stream(new int[DISTANCE_SYMBOLS]).map(unused -> 5).toArray());

  private final ZlibWriter out;
  private final int bytes;
  private final Symbols lengths;
  private final Symbols distances;

  /** A sequence of symbols, each of which may have extra bits after its code. */
  private final class Symbols {
    final int[] counts;
    final int[] items;
    int size;
    long extraBits;

    Symbols(int alphabet, int capacity) {
      counts = new int[alphabet];
      items = new int[capacity];
    }

    void add(int symbol, int extra, int extraCount) {
      items[size++] = (extra << 16) | (extraCount << 12) | symbol;
      counts[symbol]++;
      extraBits += extraCount;
    }

    /** Adds a number from 0 up, where each {@code 2^groupBits} symbols double the range of one. */
    void addScaled(int firstSymbol, int number, int groupBits) {
      int extraCount = Math.max(0, 31 - Integer.numberOfLeadingZeros(number) - groupBits);
      int symbol = firstSymbol + (extraCount << groupBits) + (number >> extraCount);
      add(symbol, number & ((1 << extraCount) - 1), extraCount);
    }

    long bitsIn(HuffmanCode code) {
      return code.bitsFor(counts) + extraBits;
    }

    /** Writes an item, and gives its symbol. */
    int write(int index, HuffmanCode code) {
      int symbol = items[index] & 0xfff;
      out.bits(code.codes[symbol], code.lengths[symbol]);
      out.bits(items[index] >>> 16, (items[index] >>> 12) & 0xf);
      return symbol;
    }
  }

  /** Starts a block for that many bytes of input. */
  DeflateBlock(ZlibWriter out, int bytes) {
    this.out = out;
    this.bytes = bytes;
    lengths = new Symbols(LENGTH_SYMBOLS, bytes + 1);
    distances = new Symbols(DISTANCE_SYMBOLS, bytes / 3);
  }

  void addLiteral(byte value) {
    lengths.add(value & 0xff, 0, 0);
  }

  void addMatch(int length, int distance) {
    if (length == 258) {
      lengths.add(LENGTH_SYMBOLS - 1, 0, 0);
    } else {
      lengths.addScaled(END + 1, length - 3, 2);
    }
    distances.addScaled(0, distance - 1, 1);
  }

  /**
   * Writes the block from its type on, in the fixed codes or its own, and returns true. It writes
   * nothing if the bytes are better stored as they are.
   */
  boolean writeIfSmaller() {
    lengths.add(END, 0, 0);
    HuffmanCode lengthCode = HuffmanCode.of(lengths.counts, 15);
    HuffmanCode distanceCode = HuffmanCode.of(distances.counts, 15);
    Symbols header = new Symbols(HEADER_ORDER.length, LENGTH_SYMBOLS + DISTANCE_SYMBOLS);
    describe(lengthCode, header);
    describe(distanceCode, header);
    HuffmanCode headerCode = HuffmanCode.of(header.counts, 7);
    long headerBits = 14 + 3L * HEADER_ORDER.length + header.bitsIn(headerCode);
    long own = headerBits + lengths.bitsIn(lengthCode) + distances.bitsIn(distanceCode);
    long fixed = lengths.bitsIn(FIXED_LENGTHS) + distances.bitsIn(FIXED_DISTANCES);
    if (Math.min(own, fixed) > 8L * (bytes + 4)) {
      return false;
    }
    if (fixed <= own) {
      out.bits(1, 2);
      writeSymbols(FIXED_LENGTHS, FIXED_DISTANCES);
      return true;
    }
    out.bits(2, 2);
    out.bits(LENGTH_SYMBOLS - 257, 5);
    out.bits(DISTANCE_SYMBOLS - 1, 5);
    out.bits(HEADER_ORDER.length - 4, 4);
    for (int symbol : HEADER_ORDER) {
      out.bits(headerCode.lengths[symbol], 3);
    }
    for (int i = 0; i < header.size; i++) {
      header.write(i, headerCode);
    }
    writeSymbols(lengthCode, distanceCode);
    return true;
  }

  private void writeSymbols(HuffmanCode lengthCode, HuffmanCode distanceCode) {
    int matches = 0;
    for (int i = 0; i < lengths.size; i++) {
      if (lengths.write(i, lengthCode) > END) {
        distances.write(matches++, distanceCode);
      }
    }
  }

  /** Adds the lengths of a code to a header, in which 17 and 18 stand for runs of zeros. */
  private static void describe(HuffmanCode code, Symbols header) {
    for (int at = 0; at < code.lengths.length; ) {
      int zeros = 0;
      while (zeros < 138 && at + zeros < code.lengths.length && code.lengths[at + zeros] == 0) {
        zeros++;
      }
      if (zeros >= 11) {
        header.add(18, zeros - 11, 7);
      } else if (zeros >= 3) {
        header.add(17, zeros - 3, 3);
      } else {
        header.add(code.lengths[at], 0, 0);
      }
      at += zeros >= 3 ? zeros : 1;
    }
  }

  private static HuffmanCode fixedLengths() {
    int[] bits = new int[288];
    Arrays.setAll(bits, symbol -> symbol < 144 || symbol >= 280 ? 8 : symbol < END ? 9 : 7);
    return new HuffmanCode(bits);
  }
}
