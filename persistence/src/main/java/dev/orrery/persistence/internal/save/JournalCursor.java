package dev.orrery.persistence.internal.save;

import dev.orrery.internal.format.Struct;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.internal.journal.JournalReader;
import java.util.Iterator;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A save's journal, read as it is asked for. What goes wrong is a {@link SaveException}. */
public final class JournalCursor<T> implements Iterator<T>, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(JournalCursor.class);

  private final Catalog catalog;
  private final long save;
  private final JournalReader reader;
  private final Function<Struct, T> entryOf;
  private boolean acceptsLoss;
  private boolean isDamaged;
  private volatile long lastSegment;
  private volatile boolean closed;

  JournalCursor(Catalog catalog, long save, JournalReader reader, Function<Struct, T> entryOf) {
    this.catalog = catalog;
    this.save = save;
    this.reader = reader;
    this.entryOf = entryOf;
  }

  /** Makes damage the end of the entries, and no error. */
  public void acceptLoss() {
    acceptsLoss = true;
  }

  /** The number of the last file, once all are read and were whole, and otherwise 0. */
  public long lastSegment() {
    return lastSegment;
  }

  @Override
  public boolean hasNext() {
    if (closed) {
      // False would say that the journal is complete.
      throw new IllegalStateException("the journal is closed");
    }
    try {
      if (!isDamaged && catalog.reading(save, reader::file, reader::hasNext)) {
        return true;
      }
      lastSegment = isDamaged ? 0 : reader.file().number();
    } catch (SaveException damage) {
      if (!acceptsLoss || closed) {
        throw Catalog.withRemedy(damage, save);
      }
      isDamaged = true;
      LOG.warn("{}. What follows is given up (orrery.save.accept-loss)", damage.getMessage());
    } finally {
      // Another thread may give the world up in the middle of its replay.
      if (closed) {
        reader.close();
      }
    }
    return false;
  }

  @Override
  public T next() {
    try {
      return catalog.reading(save, reader::file, () -> entryOf.apply(reader.next()));
    } catch (SaveException e) {
      throw e.file().isPresent()
          ? e
          : new SaveException(
              e.getMessage()
                  + ". Nothing is lost. Start and close the build that wrote the journal once, and"
                  + " then start this one",
              e.getCause());
    }
  }

  @Override
  public void close() {
    closed = true;
    reader.close();
  }
}
