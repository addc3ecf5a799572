package dev.orrery.persistence.internal.value;

import dev.orrery.persistence.internal.store.FileName;

/**
 * Where one LZ4 frame is.
 *
 * @param bytes its length in the file
 * @param size its length once it is decompressed
 * @param crc the CRC-32 of its bytes in the file
 */
public record Frame(FileName file, long offset, int bytes, int size, int crc) {
  /** The most that a frame holds, and so the most that reading one allocates. */
  public static final int MAX_SIZE = 1 << 20;

  /** The most that a frame adds to what it holds. */
  public static final int MAX_OVERHEAD = 19;

  private static final int BEST_RATIO = 255;

  /** Makes a frame of numbers that were read from a file, and throws if they are impossible. */
  public static Frame checked(FileName file, long offset, long bytes, long size, long crc) {
    if (offset < 0
        || size < 1
        || size > MAX_SIZE
        || bytes > size + MAX_OVERHEAD
        || bytes < 1 + size / BEST_RATIO) {
      throw new MalformedException(
          "has an oversized or impossible frame, of %s bytes that hold %s".formatted(bytes, size));
    }
    return new Frame(file, offset, (int) bytes, (int) size, (int) crc);
  }
}
