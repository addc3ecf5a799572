package dev.orrery.persistence.internal.journal;

import dev.orrery.internal.codec.JournalCodec;
import dev.orrery.internal.format.MalformedException;
import dev.orrery.internal.format.Struct;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.store.FileName;
import java.io.IOException;
import java.util.function.Consumer;

/** A file of the events that one run has replayed, as a manifest lists it. */
public record EventFile(
    long number, long bytes, int modelVersion, long events, long firstTick, long lastTick) {
  public FileName name() {
    return FileName.events(number);
  }

  /**
   * Reads the events as plain values, and throws {@link MalformedException} where it is damaged.
   */
  public void read(SaveStore store, Consumer<Struct> action) {
    try (SaveStore.Source source = store.open(name().toString())) {
      JournalBatches batches = new JournalBatches(name(), source, bytes);
      for (byte[] payload = batches.next(); payload != null; payload = batches.next()) {
        JournalCodec.decode(payload, "an event").forEachRemaining(action);
      }
      if (batches.tail() > 0) {
        throw new MalformedException(name(), "is damaged at byte " + batches.offset(), null);
      }
    } catch (IOException e) {
      throw name().unreadable(e);
    }
  }
}
