package dev.orrery.persistence.internal.journal;

import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.encode.Unfolding;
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
  static final int VERSION = 1;

  /** The first batch. {@code previous} is the segment that leads into this one, or 0. */
  static final Struct.Shape HEADER =
      new Struct.Shape("Journal", "version", "number", "previous", "began");

  /** The last batch of a segment that has a successor. */
  static final Struct.Shape TRAILER = new Struct.Shape("Continued", "number");

  private static final int BATCH_BYTES = 4 << 20;

  final long number;
  private final SaveStore.Log log;
  private long size;

  Segment(SaveStore store, long number) throws IOException {
    this.number = number;
    log = store.createLog(FileName.journal(number).toString());
  }

  /** Makes entries durable. */
  void append(List<?> entries) throws IOException {
    for (Iterator<?> left = entries.iterator(); left.hasNext(); ) {
      ByteSink payload = new ByteSink();
      ValueWriter writer = Unfolding.writerTo(payload);
      while (left.hasNext() && payload.size() < BATCH_BYTES) {
        writer.write(left.next());
      }
      log.append(Batches.wrap(payload, size));
      size += Batches.HEADER_BYTES + payload.size();
    }
  }

  @Override
  public void close() throws IOException {
    log.close();
  }
}
