package dev.orrery.lua.internal.luanti;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.zip.Adler32;

/**
 * Compresses bytes in zlib's format (RFC 1950). This class finds the repeats, and {@link
 * DeflateBlock} encodes them.
 *
 * <p>The JDK's {@code Deflater} uses the system's zlib, and builds of that give different bytes for
 * one input. A world may hold the bytes, so the choices made here must never change.
 */
final class ZlibWriter {
  private static final int WINDOW_BYTES = 1 << 15;
  private static final int BLOCK_BYTES = 65_535;
  private static final int MIN_MATCH = 3;
  private static final int MAX_MATCH = 258;

  /** Beyond this distance, the shortest match takes more bits than its bytes do. */
  private static final int NEAR_BYTES = 4096;

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final byte[] data;
  private final int maxProbes;

  /** By the hash of three bytes, the last position that had it, or -1. */
  private final int[] latest;

  /** By a position in the window, the one before it with the same hash, or -1. */
  private final int[] earlier;

  private long pendingBits;
  private int pendingCount;

  private ZlibWriter(byte[] data, int level) {
    this.data = data;
    maxProbes = 1 << level;
    int slots =
        Math.min(WINDOW_BYTES, 2 * Integer.highestOneBit(Math.min(data.length, 1 << 20) + 8));
    latest = new int[slots];
    earlier = new int[slots];
    Arrays.fill(latest, -1);
  }

  /** Compresses at a level from 0, which only stores, to 9. It charges the work of each block. */
  static byte[] write(byte[] data, int level, LongConsumer charge) {
    ZlibWriter writer = new ZlibWriter(data, level);
    writer.bits(0x78, 8);
    writer.bits(level < 2 ? 0x01 : level < 6 ? 0x5e : level == 6 ? 0x9c : 0xda, 8);
    int from = 0;
    do {
      int to = from + Math.min(BLOCK_BYTES, data.length - from);
      DeflateBlock block = new DeflateBlock(writer, to - from);
      charge.accept(to - from + (level == 0 ? 0 : writer.findMatches(from, to, block)));
      writer.bits(to == data.length ? 1 : 0, 1);
      if (level == 0 || !block.writeIfSmaller()) {
        writer.store(from, to);
      }
      from = to;
    } while (from < data.length);
    Adler32 checksum = new Adler32();
    checksum.update(data);
    writer.endByte();
    writer.bits(Integer.reverseBytes((int) checksum.getValue()), 32);
    return writer.out.toByteArray();
  }

  /** Writes that many bits of a value, the lowest first. */
  void bits(int value, int count) {
    pendingBits |= Integer.toUnsignedLong(value) << pendingCount;
    for (pendingCount += count; pendingCount >= 8; pendingCount -= 8) {
      out.write((int) pendingBits);
      pendingBits >>>= 8;
    }
  }

  private void endByte() {
    bits(0, -pendingCount & 7);
  }

  private void store(int from, int to) {
    bits(0, 2);
    endByte();
    bits(to - from, 16);
    bits(BLOCK_BYTES - (to - from), 16);
    out.write(data, from, to - from);
  }

  /** Takes the longest match that it finds at each position, and gives the number of probes. */
  private long findMatches(int from, int to, DeflateBlock block) {
    long probes = 0;
    for (int at = from; at < to; ) {
      int most = Math.min(MAX_MATCH, to - at);
      int length = 0;
      int distance = 0;
      int other = most < MIN_MATCH ? -1 : latest[hashAt(at)];
      int oldest = Math.max(0, at - WINDOW_BYTES);
      for (int left = maxProbes; left > 0 && other >= oldest && length < most; left--, probes++) {
        if (data[other + length] == data[at + length]) {
          int differing = Arrays.mismatch(data, other, other + most, data, at, at + most);
          if (differing < 0 || differing > length) {
            length = differing < 0 ? most : differing;
            distance = at - other;
          }
        }
        other = earlier[other & (earlier.length - 1)];
      }
      if (length > MIN_MATCH || (length == MIN_MATCH && distance <= NEAR_BYTES)) {
        block.addMatch(length, distance);
      } else {
        block.addLiteral(data[at]);
        length = 1;
      }
      for (int end = at + length; at < end; at++) {
        remember(at);
      }
    }
    return probes;
  }

  private void remember(int at) {
    if (data.length - at >= MIN_MATCH) {
      int hash = hashAt(at);
      earlier[at & (earlier.length - 1)] = latest[hash];
      latest[hash] = at;
    }
  }

  private int hashAt(int at) {
    int three = ((data[at] & 0xff) << 16) | ((data[at + 1] & 0xff) << 8) | (data[at + 2] & 0xff);
    return ((three * 0x9e3779b1) >>> 17) & (latest.length - 1);
  }
}
