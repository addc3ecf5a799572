package dev.orrery.persistence.internal.save;

import dev.orrery.Snapshot;
import java.io.IOException;
import java.util.List;

/** A world as a save takes it: a snapshot, and any dimensions that others have frozen with it. */
public record SaveCapture(Snapshot snapshot, Others others) {
  /** The nodes that hold the dimensions of a cluster. */
  public interface Others {
    Others NONE = new Others() {};

    /**
     * How many nodes write. The nodes and the clock number their packs in turn, the clock first.
     */
    default int count() {
      return 0;
    }

    /** Has the nodes write their shares of a save, durably, and waits for that. */
    default List<SaveShare> write(long number) throws IOException {
      return List.of();
    }

    /** Tells the nodes that a save has been published. */
    default void published(long number) {}
  }

  public static SaveCapture whole(Snapshot snapshot) {
    return new SaveCapture(snapshot, Others.NONE);
  }
}
