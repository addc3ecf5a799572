package dev.orrery.persistence.internal.pack;

import dev.orrery.persistence.internal.store.FileName;
import dev.orrery.persistence.internal.value.Crc;
import dev.orrery.persistence.internal.value.Frame;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** Writes one save's new frames, one after another, into files of about 8 MiB. */
public final class PackWriter {

  private final Sink update;
  private final int partStep;
  private final long number;
  private final Map<FileName, Long> written = new HashMap<>();
  private final PackBuffer pack;
  private byte[] compressed = {};
  private FileName name;

  /** Which of a save's part numbers are one writer's, out of some that write it together. */
  public record Turn(int index, int writers) {}

  /** Takes the files of a save. */
  public interface Sink {
    void write(String file, ByteBuffer content) throws IOException;
  }

  public PackWriter(Sink update, long number, Turn turn, PackBuffer pack) {
    partStep = turn.writers;
    this.pack = pack;
    // A save that failed may have left frames behind.
    pack.take();
    this.update = update;
    this.number = number;
    name = FileName.pack(number, turn.index + 1);
  }

  /** Whether a file is one of this save's. */
  boolean owns(FileName file) {
    return file.number() == number;
  }

  Frame add(byte[] content, int size) {
    int room = Lz4Frames.roomFor(size);
    compressed = compressed.length < room ? new byte[room] : compressed;
    int bytes = Lz4Frames.put(compressed, content, size);
    Frame frame = new Frame(name, pack.size(), bytes, size, Crc.of(compressed, bytes));
    pack.add(compressed, bytes);
    if (pack.size() >= PackBuffer.FULL_BYTES) {
      flush();
    }
    return frame;
  }

  /** Writes what is left, and gives the size of each file. */
  public Map<FileName, Long> finish() {
    if (pack.size() > 0) {
      flush();
    }
    return written;
  }

  private void flush() {
    long bytes = pack.size();
    try {
      update.write(name.toString(), pack.take());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    written.put(name, bytes);
    name = FileName.pack(number, name.part() + partStep);
  }
}
