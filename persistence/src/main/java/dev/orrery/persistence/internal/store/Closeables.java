package dev.orrery.persistence.internal.store;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Closes files that were only read, are durable already, or have been given up. */
public final class Closeables {
  private static final Logger LOG = LoggerFactory.getLogger(Closeables.class);

  private Closeables() {}

  /** Closes a file, if there is one. A failure loses nothing, so it is only logged. */
  public static void closeQuietly(@Nullable Closeable file) {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException | RuntimeException e) {
      LOG.debug("a file did not close", e);
    }
  }
}
