package dev.orrery.persistence.internal.pack;

import dev.orrery.internal.format.Blob.Frame;
import dev.orrery.persistence.internal.jni.UnpackedLibraries;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;
import net.jpountz.xxhash.XXHash32;
import net.jpountz.xxhash.XXHashFactory;

/**
 * Standard LZ4 frames of one block, with a content checksum. The library's own frame streams would
 * allocate two buffers for each frame, of several times a page's size.
 */
final class Lz4Frames {
  private static final LZ4Factory LZ4 = UnpackedLibraries.deleteAfter(LZ4Factory::fastestInstance);
  private static final LZ4Compressor COMPRESSOR = LZ4.fastCompressor();
  private static final LZ4SafeDecompressor DECOMPRESSOR = LZ4.safeDecompressor();
  private static final XXHash32 XXHASH = XXHashFactory.fastestInstance().hash32();

  /** The magic number; version 1, independent blocks, a content checksum; blocks of up to 1 MiB. */
  private static final byte[] HEADER = header(0x04, 0x22, 0x4d, 0x18, 0x64, 0x60);

  private static final int BLOCK_START = HEADER.length + Integer.BYTES;
  private static final int UNCOMPRESSED = 1 << 31;

  private Lz4Frames() {}

  /** The room that making a frame needs. */
  static int roomFor(int size) {
    return COMPRESSOR.maxCompressedLength(size) + Frame.MAX_OVERHEAD;
  }

  /** Makes a frame at the start of an array, and gives its length. */
  static int put(byte[] frame, byte[] content, int size) {
    int length =
        COMPRESSOR.compress(content, 0, size, frame, BLOCK_START, frame.length - BLOCK_START);
    ByteBuffer out = ByteBuffer.wrap(frame).order(ByteOrder.LITTLE_ENDIAN).put(HEADER);
    if (length < size) {
      out.putInt(length).position(BLOCK_START + length);
    } else {
      out.putInt(size | UNCOMPRESSED).put(content, 0, size);
    }
    return out.putInt(0).putInt(XXHASH.hash(content, 0, size, 0)).position();
  }

  /** Decompresses a frame, and says whether it held just that many bytes and their checksum. */
  static boolean get(byte[] frame, int bytes, byte[] content, int size) {
    ByteBuffer in = ByteBuffer.wrap(frame).order(ByteOrder.LITTLE_ENDIAN);
    int length = bytes - Frame.MAX_OVERHEAD;
    if (length < 1 || !Arrays.equals(frame, 0, HEADER.length, HEADER, 0, HEADER.length)) {
      return false;
    }
    if (in.getInt(HEADER.length) == (size | UNCOMPRESSED) && length == size) {
      System.arraycopy(frame, BLOCK_START, content, 0, size);
    } else if (in.getInt(HEADER.length) != length || !decompress(frame, length, content, size)) {
      return false;
    }
    return in.getInt(bytes - Integer.BYTES) == XXHASH.hash(content, 0, size, 0);
  }

  private static boolean decompress(byte[] frame, int length, byte[] content, int size) {
    try {
      return DECOMPRESSOR.decompress(frame, BLOCK_START, length, content, 0, size) == size;
    } catch (LZ4Exception e) {
      return false;
    }
  }

  private static byte[] header(int... start) {
    byte[] header = new byte[start.length + 1];
    for (int i = 0; i < start.length; i++) {
      header[i] = (byte) start[i];
    }
    header[start.length] =
        (byte) (XXHASH.hash(header, Integer.BYTES, start.length - Integer.BYTES, 0) >> Byte.SIZE);
    return header;
  }
}
