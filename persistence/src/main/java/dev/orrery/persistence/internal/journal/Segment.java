package dev.orrery.persistence.internal.journal;

import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.encode.ValueEncoder;
import dev.orrery.persistence.internal.store.FileName;
import dev.orrery.persistence.internal.value.ByteSink;
import dev.orrery.persistence.internal.value.Struct;
import dev.orrery.persistence.internal.value.ValueWriter;
import java.io.Closeable;
import java.io.IOException;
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
      ByteSink payload = new ByteSink();
      ValueWriter writer = ValueEncoder.writerTo(payload);
      while (left.hasNext() && payload.size() < BATCH_BYTES) {
        writer.write(left.next());
      }
      log.append(JournalBatches.wrap(payload, size));
      size += JournalBatches.HEADER_BYTES + payload.size();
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
