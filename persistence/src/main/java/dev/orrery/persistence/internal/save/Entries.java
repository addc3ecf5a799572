package dev.orrery.persistence.internal.save;

import dev.orrery.persistence.internal.journal.JournalReader;
import dev.orrery.persistence.internal.value.Struct;
import java.util.Iterator;
import java.util.function.Function;

/** A save's journal, read as it is asked for. What goes wrong is a {@link SaveException}. */
public final class Entries<T> implements Iterator<T>, AutoCloseable {
  private final Catalog catalog;
  private final long save;
  private final JournalReader reader;
  private final Function<Struct, T> entryOf;

  Entries(Catalog catalog, long save, JournalReader reader, Function<Struct, T> entryOf) {
    this.catalog = catalog;
    this.save = save;
    this.reader = reader;
    this.entryOf = entryOf;
  }

  @Override
  public boolean hasNext() {
    return catalog.reading(save, reader::file, reader::hasNext);
  }

  @Override
  public T next() {
    return catalog.reading(save, reader::file, () -> entryOf.apply(reader.next()));
  }

  @Override
  public void close() {
    reader.close();
  }
}
