package dev.orrery.lua.internal.pattern;

import java.util.stream.IntStream;

/** An immutable set of bytes, each given as 0 to 255. */
final class ByteSet {
  static final ByteSet NONE = new ByteSet(new long[4]);
  static final ByteSet ALL = NONE.complement();

  private static final ByteSet[] SINGLES =
      IntStream.range(0, 256).mapToObj(b -> range(b, b)).toArray(ByteSet[]::new);
  private static final ByteSet[] ESCAPES =
      IntStream.range(0, 256).mapToObj(ByteSet::classOf).toArray(ByteSet[]::new);

  private final long[] words;

  private ByteSet(long[] words) {
    this.words = words;
  }

  static ByteSet of(int b) {
    return SINGLES[b];
  }

  /** What a byte stands for after {@code %}: a class of the C locale, or itself. */
  static ByteSet escaped(int b) {
    return ESCAPES[b];
  }

  /** The bytes from first to last, both included. It is empty if they are in the wrong order. */
  static ByteSet range(int first, int last) {
    long[] words = new long[4];
    for (int word = 0; word < words.length; word++) {
      int low = Math.max(first - word * 64, 0);
      int high = Math.min(last - word * 64, 63);
      words[word] = low > high ? 0 : (-1L << low) & (-1L >>> (63 - high));
    }
    return new ByteSet(words);
  }

  boolean has(int b) {
    return (words[b >>> 6] & (1L << b)) != 0;
  }

  boolean isAll() {
    return (words[0] & words[1] & words[2] & words[3]) == -1L;
  }

  boolean overlaps(ByteSet other) {
    long shared = 0;
    for (int word = 0; word < words.length; word++) {
      shared |= words[word] & other.words[word];
    }
    return shared != 0;
  }

  ByteSet union(ByteSet other) {
    long[] both = words.clone();
    for (int word = 0; word < both.length; word++) {
      both[word] |= other.words[word];
    }
    return new ByteSet(both);
  }

  ByteSet complement() {
    return new ByteSet(new long[] {~words[0], ~words[1], ~words[2], ~words[3]});
  }

  private static ByteSet classOf(int b) {
    boolean capital = b >= 'A' && b <= 'Z';
    ByteSet letters = range('a', 'z').union(range('A', 'Z'));
    ByteSet digits = range('0', '9');
    ByteSet named =
        switch (capital ? b - 'A' + 'a' : b) {
          case 'a' -> letters;
          case 'c' -> range(0, 31).union(of(127));
          case 'd' -> digits;
          case 'l' -> range('a', 'z');
          case 'p' -> range('!', '~').complement().union(letters).union(digits).complement();
          case 's' -> range('\t', '\r').union(of(' '));
          case 'u' -> range('A', 'Z');
          case 'w' -> letters.union(digits);
          case 'x' -> digits.union(range('a', 'f')).union(range('A', 'F'));
          case 'z' -> of(0);
          default -> null;
        };
    if (named == null) {
      return of(b);
    }
    return capital ? named.complement() : named;
  }
}
