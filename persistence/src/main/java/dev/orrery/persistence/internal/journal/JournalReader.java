package dev.orrery.persistence.internal.journal;

import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.store.FileName;
import dev.orrery.persistence.internal.value.ByteSource;
import dev.orrery.persistence.internal.value.Malformed;
import dev.orrery.persistence.internal.value.Struct;
import dev.orrery.persistence.internal.value.ValueReader;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.NavigableMap;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the entries that follow one save, as plain values, through each later segment. */
public final class JournalReader implements Iterator<Struct>, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(JournalReader.class);

  private final SaveStore store;
  private final NavigableMap<FileName, Long> files;
  private final Queue<Struct> ready = new ArrayDeque<>();
  private FileName file;
  private SaveStore.@Nullable Source source;
  private @Nullable Batches batches;
  private boolean ended;

  public JournalReader(SaveStore store, NavigableMap<FileName, Long> files, long save) {
    this.store = store;
    this.files = files;
    file = FileName.journal(save);
  }

  /** Whether a segment has more than its header and its trailer. */
  public static boolean hasEntries(
      SaveStore store, NavigableMap<FileName, Long> files, FileName segment) {
    try (JournalReader reader = new JournalReader(store, files, segment.number())) {
      byte[] first = reader.open() == null ? null : Objects.requireNonNull(reader.batches).next();
      return first != null && !firstOf(first).shape.equals(Segment.TRAILER);
    }
  }

  /** The file that is being read. */
  public FileName file() {
    return file;
  }

  @Override
  public boolean hasNext() {
    while (ready.isEmpty() && !ended) {
      if (batches == null) {
        begin();
      } else {
        readBatch(batches);
      }
    }
    return !ready.isEmpty();
  }

  @Override
  public Struct next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return ready.remove();
  }

  @Override
  public void close() {
    try {
      if (source != null) {
        source.close();
      }
    } catch (IOException e) {
      LOG.debug("a file that was only read did not close", e);
    }
    source = null;
    batches = null;
  }

  private void begin() {
    Struct header = open();
    if (header == null || header.whole("number") != file.number()) {
      throw new Malformed(file, "is damaged or cut short at its start", null);
    }
    if (header.whole("version") > Segment.VERSION) {
      throw new Malformed(
          file,
          "is in journal format %s, and this version of Orrery reads up to %s"
              .formatted(header.whole("version"), Segment.VERSION),
          null);
    }
    ready.add(header.struct("began"));
  }

  /** Opens the file, and gives its header unless that is torn. */
  private @Nullable Struct open() {
    try {
      source = store.open(file.toString());
    } catch (IOException e) {
      throw Malformed.unreadable(file, e);
    }
    batches = new Batches(file, source, files.getOrDefault(file, 0L));
    byte[] header = batches.next();
    return header == null ? null : firstOf(header);
  }

  private void readBatch(Batches current) {
    byte[] payload = current.next();
    if (payload == null) {
      end(current.tail());
      return;
    }
    for (ValueReader reader = new ValueReader(ByteSource.of(payload)); reader.hasMore(); ) {
      Struct entry = Struct.as(Struct.class, reader.read(), "an entry");
      if (!entry.shape.equals(Segment.TRAILER)) {
        ready.add(entry);
      } else if (entry.whole("number") > file.number()) {
        close();
        file = FileName.journal(entry.whole("number"));
      } else {
        throw new Malformed(file, "leads back to an earlier file", null);
      }
    }
  }

  private void end(long tornBytes) {
    ended = true;
    close();
    for (FileName later : files.tailMap(file).keySet()) {
      if (later.number() > file.number()
          && later.sort() == FileName.Sort.JOURNAL
          && goesOnFromThis(later)) {
        throw new Malformed(
            file, "is damaged or cut short at its end, since " + later + " goes on from it", null);
      }
    }
    if (tornBytes > 0) {
      LOG.warn("the last {} bytes of {} in {} are torn, and are cut off", tornBytes, file, store);
    }
  }

  /** A segment gets no entry until the one before it points to it. */
  private boolean goesOnFromThis(FileName later) {
    try (JournalReader reader = new JournalReader(store, files, later.number())) {
      Struct header = reader.open();
      return header != null
          && header.whole("previous") == file.number()
          && Objects.requireNonNull(reader.batches).next() != null;
    }
  }

  private static Struct firstOf(byte[] payload) {
    return Struct.as(Struct.class, new ValueReader(ByteSource.of(payload)).read(), "an entry");
  }
}
