package dev.orrery.internal.format;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * Reads what a {@link ByteSink} wrote, a piece at a time. No length may claim more than is left.
 */
public final class ByteSource {
  private final Iterator<ByteBuffer> pieces;
  private ByteBuffer piece = ByteBuffer.allocate(0);

  /** The bytes in the pieces that are yet to come. */
  private long unfetched;

  /**
   * Reads {@code size} bytes from the pieces. Each need only stay valid until the next is taken.
   */
  public ByteSource(Iterator<ByteBuffer> pieces, long size) {
    this.pieces = pieces;
    unfetched = size;
  }

  public static ByteSource of(byte[] bytes) {
    return of(List.of(bytes));
  }

  public static ByteSource of(List<byte[]> pieces) {
    List<ByteBuffer> buffers = new ArrayList<>(pieces.size());
    long size = 0;
    for (byte[] piece : pieces) {
      buffers.add(ByteBuffer.wrap(piece));
      size += piece.length;
    }
    return new ByteSource(buffers.iterator(), size);
  }

  /** The array of a primitive type that {@link ByteSink#bytesOf} has made these bytes of. */
  public static Object cellsOf(byte[] bytes, Class<?> type) {
    int count = bytes.length / Primitives.widthOf(Array.newInstance(type, 0));
    Object cells = Array.newInstance(type, count);
    of(bytes).readAllCells(cells, count);
    return cells;
  }

  public long remaining() {
    return unfetched + piece.remaining();
  }

  /** Fills the first cells of an array of any primitive type from all that is left. */
  public void readAllCells(Object cells, int count) {
    if (remaining() != (long) count * Primitives.widthOf(cells)) {
      throw new MalformedException(
          "has a page of %s bytes for %s cells".formatted(remaining(), count));
    }
    readCells(cells, count);
  }

  byte get() {
    return current().get();
  }

  /** A little-endian number of that many bytes. */
  long getFixed(int bytes) {
    long value = 0;
    for (int i = 0; i < bytes; i++) {
      value |= (get() & 0xffL) << (Byte.SIZE * i);
    }
    return value;
  }

  long getUnsigned() {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      byte next = get();
      value |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw new MalformedException("has a number of more than 64 bits");
  }

  long getSigned() {
    long zigzag = getUnsigned();
    return zigzag >>> 1 ^ -(zigzag & 1);
  }

  /** Reads a count of elements. Each takes a byte at least, so it cannot exceed the bytes left. */
  int getCount() {
    return fitting(getUnsigned());
  }

  byte[] getBytes() {
    return (byte[]) getArray(byte.class, getCount());
  }

  String getText() {
    long header = getUnsigned();
    int length = fitting(header >>> 1);
    return (header & 1) == 0
        ? new String((byte[]) getArray(byte.class, length), StandardCharsets.UTF_8)
        : new String((char[]) getArray(char.class, length));
  }

  private int fitting(long count) {
    if (count < 0 || count > Math.min(remaining(), Integer.MAX_VALUE - Long.BYTES)) {
      throw new MalformedException(
          "has an oversized part: %s, where %s bytes are left"
              .formatted(Long.toUnsignedString(count), remaining()));
    }
    return (int) count;
  }

  private Object getArray(Class<?> type, int count) {
    Object cells = Array.newInstance(type, count);
    readCells(cells, count);
    return cells;
  }

  private void readCells(Object cells, int count) {
    int width = Primitives.widthOf(cells);
    for (int done = 0; done < count; ) {
      int step = Math.min(count - done, current().remaining() / width);
      if (step > 0) {
        Primitives.get(piece, cells, done, step);
      } else {
        // A cell lies across two pieces.
        Primitives.get(
            ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(0, getFixed(width)),
            cells,
            done,
            1);
      }
      done += Math.max(1, step);
    }
  }

  private ByteBuffer current() {
    while (!piece.hasRemaining()) {
      if (!pieces.hasNext()) {
        throw new MalformedException("has a part that ends too soon");
      }
      piece = pieces.next().order(ByteOrder.LITTLE_ENDIAN);
      unfetched -= piece.remaining();
    }
    return piece;
  }
}
