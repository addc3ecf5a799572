package dev.orrery.cluster.internal.protocol;

import dev.orrery.persistence.SaveInfo;
import java.time.Instant;

/** What a host is told of a save. */
public record SaveSummary(
    long number,
    long tick,
    String isoTime,
    int modelVersion,
    int dimensions,
    long entities,
    long bytes,
    long bytesWritten,
    boolean hasJournal)
    implements SaveInfo {
  public static SaveSummary of(SaveInfo save) {
    return new SaveSummary(
        save.number(),
        save.tick(),
        save.time().toString(),
        save.modelVersion(),
        save.dimensions(),
        save.entities(),
        save.bytes(),
        save.bytesWritten(),
        save.hasJournal());
  }

  @Override
  public Instant time() {
    return Instant.parse(isoTime);
  }

  @Override
  public String toString() {
    return "save " + number + " (tick " + tick + ")";
  }
}
