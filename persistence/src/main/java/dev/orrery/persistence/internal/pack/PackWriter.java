package dev.orrery.persistence.internal.pack;

import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.store.FileName;
import dev.orrery.persistence.internal.value.Frame;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;

/** Writes one save's new frames, one after another, into files of about 8 MiB. */
public final class PackWriter {
  private static final int PACK_BYTES = 8 << 20;

  private final SaveStore.Update update;
  private final long number;
  private final Map<FileName, Long> written = new HashMap<>();
  private ByteBuffer pack = ByteBuffer.allocate(0);
  private FileName name;

  public PackWriter(SaveStore.Update update, long number) {
    this.update = update;
    this.number = number;
    name = FileName.pack(number, 1);
  }

  /** Whether a file is one of this save's. */
  boolean owns(FileName file) {
    return file.number() == number;
  }

  Frame add(byte[] content, int size) {
    int room = Lz4Frames.roomFor(size);
    if (pack.remaining() < room) {
      int capacity =
          Math.min(4 * (pack.position() + room), PACK_BYTES + Lz4Frames.roomFor(Frame.MAX_SIZE));
      pack = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(pack.flip());
    }
    int offset = pack.position();
    Lz4Frames.put(pack, content, size);
    int bytes = pack.position() - offset;
    Frame frame =
        new Frame(name, offset, bytes, size, Lz4Frames.crcOf(pack.array(), offset, bytes));
    if (pack.position() >= PACK_BYTES) {
      flush();
    }
    return frame;
  }

  /** Writes what is left, and gives the size of each file. */
  public Map<FileName, Long> finish() {
    if (pack.position() > 0) {
      flush();
    }
    return written;
  }

  private void flush() {
    try {
      update.write(name.toString(), ByteBuffer.wrap(pack.array(), 0, pack.position()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    written.put(name, (long) pack.position());
    name = FileName.pack(number, name.part() + 1);
    pack.clear();
  }
}
