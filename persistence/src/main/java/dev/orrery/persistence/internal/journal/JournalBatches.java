package dev.orrery.persistence.internal.journal;

import dev.orrery.internal.format.MalformedException;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.store.Crc;
import dev.orrery.persistence.internal.store.FileName;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * The batches that a journal's file is made of. Each is durable before the next is written, so only
 * the last can be torn. A bad one with a good one behind it is damage.
 */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here is allocated here.
final class JournalBatches {
  private static final int HEADER_BYTES = 16;
  private static final int MAGIC = 0x4a52524f;
  private static final int SCAN_BYTES = 1 << 16;

  private final FileName file;
  private final SaveStore.Source source;
  private final long size;
  private long offset;

  JournalBatches(FileName file, SaveStore.Source source, long size) {
    this.file = file;
    this.source = source;
    this.size = size;
  }

  /** The bytes of a batch that is to lie at an offset. */
  static ByteBuffer wrap(ByteBuffer payload, long offset) {
    int size = payload.limit();
    ByteBuffer batch = ByteBuffer.allocate(HEADER_BYTES + size).order(ByteOrder.LITTLE_ENDIAN);
    batch.putInt(MAGIC).putInt(size).putInt(Crc.of(payload.array(), size));
    return batch.putInt(headerCrc(batch.array(), offset)).put(payload).flip();
  }

  /** The next batch's payload, or null at the end or at a torn tail. */
  byte @Nullable [] next() {
    try {
      byte[] payload = payloadAt(offset);
      if (payload != null) {
        offset += HEADER_BYTES + payload.length;
      } else if (hasBatchBehind()) {
        throw new MalformedException(file, "is damaged at byte " + offset, null);
      }
      return payload;
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  /** How much has been read. */
  long offset() {
    return offset;
  }

  /** How much is left unread. */
  long tail() {
    return size - offset;
  }

  private byte @Nullable [] payloadAt(long start) throws IOException {
    if (size - start < HEADER_BYTES) {
      return null;
    }
    ByteBuffer header = read(start, HEADER_BYTES);
    int length = header.getInt(4);
    if (header.getInt(0) != MAGIC
        || header.getInt(12) != headerCrc(header.array(), start)
        || length < 0
        || length > size - start - HEADER_BYTES) {
      return null;
    }
    byte[] payload = read(start + HEADER_BYTES, length).array();
    return Crc.of(payload, length) == header.getInt(8) ? payload : null;
  }

  private boolean hasBatchBehind() throws IOException {
    for (long start = offset + 1; size - start >= HEADER_BYTES; start += SCAN_BYTES) {
      ByteBuffer window = read(start, (int) Math.min(SCAN_BYTES + Integer.BYTES - 1, size - start));
      for (int i = 0; i + Integer.BYTES <= window.capacity(); i++) {
        if (window.getInt(i) == MAGIC && payloadAt(start + i) != null) {
          return true;
        }
      }
    }
    return false;
  }

  private ByteBuffer read(long start, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    source.read(start, bytes);
    return bytes;
  }

  /**
   * The checksum of a header. It covers the batch's offset, so that a copy of a batch inside a
   * message is not taken for one.
   */
  private static int headerCrc(byte[] header, long start) {
    ByteBuffer covered =
        ByteBuffer.allocate(12 + Long.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN)
            .put(header, 0, 12)
            .putLong(start);
    return Crc.of(covered.array(), covered.capacity());
  }
}
