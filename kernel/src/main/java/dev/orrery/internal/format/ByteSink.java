package dev.orrery.internal.format;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Consumer;

/** Collects little-endian bytes: all in memory, or up to a frame at a time. */
public final class ByteSink {
  private static final int MAX_IN_MEMORY = Integer.MAX_VALUE - 64;

  private final int limit;
  private final Consumer<ByteSink> whenFull;
  private ByteBuffer buffer = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);

  /** A sink that keeps all its bytes in memory, up to 2 GiB. */
  public ByteSink() {
    this(
        MAX_IN_MEMORY,
        full -> {
          throw new IllegalStateException(
              "a tree, or an entry of the journal, is larger than 2 GiB");
        });
  }

  /** A sink that hands itself over, and is then emptied, each time that it holds {@code limit}. */
  public ByteSink(int limit, Consumer<ByteSink> whenFull) {
    this.limit = limit;
    this.whenFull = whenFull;
  }

  /** The backing array, whose first {@link #size} bytes are the content. */
  public byte[] array() {
    return buffer.array();
  }

  public int size() {
    return buffer.position();
  }

  public void clear() {
    buffer.clear();
  }

  public byte[] toArray() {
    return Arrays.copyOf(array(), size());
  }

  void put(byte value) {
    room(1).put(value);
  }

  void putLong(long value) {
    room(Long.BYTES).putLong(value);
  }

  void putInt(int value) {
    room(Integer.BYTES).putInt(value);
  }

  /** Writes a varint: seven bits to a byte, the lowest first. */
  void putUnsigned(long value) {
    long rest = value;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      put((byte) (rest | 0x80));
    }
    put((byte) rest);
  }

  /** Writes a zigzag varint, so that small negative numbers are short too. */
  void putSigned(long value) {
    putUnsigned(value << 1 ^ value >> 63);
  }

  /**
   * Writes UTF-8, or UTF-16 for a text with a lone surrogate. The length's lowest bit says which.
   */
  void putText(String text) {
    if (hasLoneSurrogate(text)) {
      putUnsigned(2L * text.length() + 1);
      putCells(text.toCharArray(), text.length());
    } else {
      byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
      putUnsigned(2L * bytes.length);
      putCells(bytes, bytes.length);
    }
  }

  private static boolean hasLoneSurrogate(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        return text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE);
      }
    }
    return false;
  }

  /** Adds the first cells of an array of any primitive type. */
  public void putCells(Object cells, int count) {
    int width = Primitives.widthOf(cells);
    for (int done = 0; done < count; ) {
      int step = Math.min(count - done, room(width).remaining() / width);
      Primitives.put(buffer, cells, done, step);
      done += step;
    }
  }

  /** All of an array's cells as bytes. */
  public static byte[] bytesOf(Object cells) {
    ByteSink sink = new ByteSink();
    sink.putCells(cells, Array.getLength(cells));
    return sink.toArray();
  }

  private ByteBuffer room(int bytes) {
    if (buffer.remaining() < bytes && buffer.capacity() < limit) {
      int capacity = (int) Math.min(limit, 2L * buffer.capacity());
      buffer = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(buffer.flip());
    }
    if (buffer.remaining() < bytes) {
      whenFull.accept(this);
      clear();
    }
    return buffer;
  }
}
