package dev.orrery.persistence.internal.journal;

import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.store.Crc;
import dev.orrery.persistence.internal.store.FileName;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;

/**
 * The file beside a segment that says how much of it was acknowledged. It tells a segment that has
 * lost its end from one whose last write was torn.
 *
 * <p>A length is added once that much is durable, and before it is acknowledged to the host. It is
 * not synced itself, so after a power cut it may be behind, but never ahead.
 */
final class AckFile {
  private static final int RECORD_BYTES = Long.BYTES + Integer.BYTES;

  /** How many records from the end a reader tries, since a power cut may have spoilt the last. */
  private static final int MAX_TRIED = 4096;

  private AckFile() {}

  static ByteBuffer record(long length) {
    ByteBuffer record = ByteBuffer.allocate(RECORD_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    return record.putLong(length).putInt(crcOf(length)).flip();
  }

  /** How many bytes of a segment were acknowledged, as far as is known. */
  static long read(SaveStore store, Map<FileName, Long> files, long segment) {
    FileName file = FileName.acknowledged(segment);
    long records = files.getOrDefault(file, 0L) / RECORD_BYTES;
    int tried = (int) Math.min(records, MAX_TRIED);
    if (tried == 0) {
      return 0;
    }
    ByteBuffer tail = file.read(store, (records - tried) * RECORD_BYTES, tried * RECORD_BYTES);
    for (int at = tail.capacity() - RECORD_BYTES; at >= 0; at -= RECORD_BYTES) {
      if (crcOf(tail.getLong(at)) == tail.getInt(at + Long.BYTES)) {
        return tail.getLong(at);
      }
    }
    return 0;
  }

  private static int crcOf(long length) {
    byte[] bytes = new byte[Long.BYTES];
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putLong(length);
    return Crc.of(bytes, bytes.length);
  }
}
