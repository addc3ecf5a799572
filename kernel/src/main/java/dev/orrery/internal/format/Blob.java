package dev.orrery.internal.format;

import java.util.List;

/** Bytes that are kept in frames of their own, so that they can be read and shared alone. */
public record Blob(List<Frame> frames) {
  /** How many bytes it holds. */
  public long size() {
    return frames.stream().mapToLong(Frame::size).sum();
  }

  /**
   * Where one LZ4 frame is.
   *
   * @param save the number of the save that wrote its pack, and {@code part} which of its packs
   *     that is
   * @param bytes its length in the file
   * @param size its length once it is decompressed
   * @param crc the CRC-32 of its bytes in the file
   */
  public record Frame(long save, int part, long offset, int bytes, int size, int crc) {
    /** The most that a frame holds, and so the most that reading one allocates. */
    public static final int MAX_SIZE = 1 << 20;

    /** The most that a frame adds to what it holds. */
    public static final int MAX_OVERHEAD = 19;

    private static final int BEST_RATIO = 255;

    /** Makes a frame of numbers that were read from a file, and throws if they are impossible. */
    public static Frame checked(long save, int part, long offset, long bytes, long size, long crc) {
      if (offset < 0
          || size < 1
          || size > MAX_SIZE
          || bytes > size + MAX_OVERHEAD
          || bytes < 1 + size / BEST_RATIO) {
        throw new MalformedException(
            "has an oversized or impossible frame, of %s bytes that hold %s"
                .formatted(bytes, size));
      }
      return new Frame(save, part, offset, (int) bytes, (int) size, (int) crc);
    }
  }
}
