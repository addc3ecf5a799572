package dev.orrery.persistence.internal.journal;

import dev.orrery.internal.codec.JournalCodec;
import dev.orrery.internal.format.Struct;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.store.FileName;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;

/** The file of the journal that is being written: all since one save's snapshot. */
final class Segment implements Closeable {
  static final int VERSION = 2;

  /**
   * The first batch. {@code previous} is the segment that leads into this one, or 0, and {@code
   * resumed} says that an earlier run or clock wrote that, so that it has no trailer. {@code
   * restoreSetting} is as in the manifest, for when that is damaged.
   */
  static final Struct.Shape HEADER =
      new Struct.Shape(
          "Journal", "version", "number", "previous", "began", "resumed", "restoreSetting");

  /** The last batch of a segment that has a successor. */
  static final Struct.Shape TRAILER = new Struct.Shape("Continued", "number");

  private static final int BATCH_BYTES = 4 << 20;

  final long number;
  private final SaveStore.Log log;
  private final SaveStore.Log acknowledgements;
  private long size;
  private long acknowledged;

  Segment(SaveStore store, long number) throws IOException {
    this.number = number;
    log = store.createLog(FileName.journal(number).toString());
    try {
      acknowledgements = store.createLog(FileName.acknowledged(number).toString());
    } catch (IOException | RuntimeException e) {
      log.close();
      throw e;
    }
  }

  long size() {
    return size;
  }

  /** Makes entries durable. */
  void append(List<?> entries) throws IOException {
    for (Iterator<?> left = entries.iterator(); left.hasNext(); ) {
      ByteBuffer batch = JournalBatches.wrap(JournalCodec.encode(left, BATCH_BYTES), size);
      int bytes = batch.limit();
      log.append(batch);
      size += bytes;
    }
  }

  /** Notes that all entries so far count as acknowledged. */
  void acknowledge() throws IOException {
    if (acknowledged < size) {
      acknowledgements.write(AckFile.record(size));
      acknowledged = size;
    }
  }

  @Override
  public void close() throws IOException {
    try (acknowledgements) {
      log.close();
    }
  }
}
