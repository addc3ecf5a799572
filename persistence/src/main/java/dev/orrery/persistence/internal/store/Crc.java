package dev.orrery.persistence.internal.store;

import java.util.zip.CRC32;

/** The checksum of frames and batches. */
public final class Crc {
  private Crc() {}

  /** The CRC-32 of an array's first {@code length} bytes. */
  public static int of(byte[] bytes, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }
}
