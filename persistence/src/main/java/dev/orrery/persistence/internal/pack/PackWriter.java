package dev.orrery.persistence.internal.pack;

import dev.orrery.internal.codec.SaveEncoder;
import dev.orrery.internal.format.Blob.Frame;
import dev.orrery.persistence.internal.store.Crc;
import dev.orrery.persistence.internal.store.FileName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Writes the new frames of one save after another, into files of about 8 MiB. */
public final class PackWriter {
  private static final int FULL_BYTES = 8 << 20;

  /**
   * Where a pack is gathered, from one save to the next. It is off the heap: G1 answers an array of
   * this size with a collection once the heap is half full, and that stops the tick.
   */
  private ByteBuffer pack = ByteBuffer.allocate(0);

  private byte[] compressed = {};

  /** Which of a save's part numbers are one writer's, out of some that write it together. */
  public record Turn(int index, int writers) {}

  /** Takes the files of a save. */
  public interface Sink {
    void write(String file, ByteBuffer content) throws IOException;
  }

  /** The packs of one save. Only the newest of a writer may be used. */
  public final class Save implements SaveEncoder.FrameSink {
    private final Sink sink;
    private final Set<FileName> shareable;
    private final int partStep;
    private final Map<FileName, Long> written = new HashMap<>();
    private FileName name;

    /** Of the files of earlier saves, it uses only those that are {@code shareable} at the time. */
    public Save(Sink sink, long number, Turn turn, Set<FileName> shareable) {
      this.sink = sink;
      this.shareable = shareable;
      partStep = turn.writers;
      name = FileName.pack(number, turn.index + 1);
      // A save that failed may have left frames behind.
      pack.clear();
    }

    @Override
    public boolean isUsable(Frame frame) {
      return frame.save() == name.number() || shareable.contains(FileName.of(frame));
    }

    @Override
    public Frame add(byte[] content, int size) {
      int room = Lz4Frames.roomFor(size);
      compressed = compressed.length < room ? new byte[room] : compressed;
      int bytes = Lz4Frames.put(compressed, content, size);
      int offset = pack.position();
      Frame frame =
          new Frame(name.number(), name.part(), offset, bytes, size, Crc.of(compressed, bytes));
      if (pack.remaining() < bytes) {
        int capacity =
            Math.min(4 * (offset + bytes), FULL_BYTES + Frame.MAX_SIZE + Frame.MAX_OVERHEAD);
        pack = ByteBuffer.allocateDirect(capacity).put(pack.flip());
      }
      if (pack.put(compressed, 0, bytes).position() >= FULL_BYTES) {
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
        sink.write(name.toString(), pack.duplicate().flip());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      written.put(name, (long) pack.position());
      pack.clear();
      name = FileName.pack(name.number(), name.part() + partStep);
    }
  }
}
