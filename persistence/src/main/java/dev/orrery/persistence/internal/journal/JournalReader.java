package dev.orrery.persistence.internal.journal;

import dev.orrery.internal.codec.JournalCodec;
import dev.orrery.internal.format.MalformedException;
import dev.orrery.internal.format.Struct;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.store.Closeables;
import dev.orrery.persistence.internal.store.FileName;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.NavigableMap;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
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
  private final long newestSave;
  private FileName file;
  private long acknowledged;
  private SaveStore.@Nullable Source source;
  private @Nullable JournalBatches batches;
  private boolean ended;

  /**
   * Opens the journal of a save. It continues through later runs only on the way to the newest
   * save.
   */
  public JournalReader(
      SaveStore store, NavigableMap<FileName, Long> files, long save, long newestSave) {
    this.newestSave = newestSave;
    this.store = store;
    this.files = files;
    file = FileName.journal(save);
  }

  /** Whether a segment has more than its header and its trailer. */
  public static boolean hasEntries(
      SaveStore store, NavigableMap<FileName, Long> files, FileName segment) {
    try (JournalReader reader = new JournalReader(store, files, segment.number(), 0)) {
      byte[] first = reader.open() == null ? null : Objects.requireNonNull(reader.batches).next();
      return first != null && !firstOf(first).shape.equals(Segment.TRAILER);
    }
  }

  /**
   * Whether a segment was acknowledged, though only a save of its own or a later one leads to it.
   */
  public static boolean provesItsSave(
      SaveStore store, NavigableMap<FileName, Long> files, FileName segment) {
    if (files.getOrDefault(FileName.acknowledged(segment.number()), 0L) == 0) {
      return false;
    }
    Struct header = headerOf(store, files, segment.number());
    return header != null && isResumed(header);
  }

  /** The {@code orrery.save.restore} of the run that wrote a segment, if its header tells. */
  public static Optional<Long> restoreSettingOf(
      SaveStore store, NavigableMap<FileName, Long> files, long segment) {
    try {
      return Optional.ofNullable(headerOf(store, files, segment))
          .filter(header -> header.whole("version") > 1)
          .map(header -> header.whole("restoreSetting"));
    } catch (MalformedException damagedToo) {
      return Optional.empty();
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
    Closeables.closeQuietly(source);
    source = null;
    batches = null;
  }

  private void begin() {
    Struct header = open();
    if (header == null || header.whole("number") != file.number()) {
      throw new MalformedException(file, "is damaged or cut short at its start", null);
    }
    if (header.whole("version") > Segment.VERSION) {
      throw new MalformedException(
          file,
          "is in journal format %s, and this version of Orrery reads up to %s"
              .formatted(header.whole("version"), Segment.VERSION),
          null);
    }
    ready.add(header.struct("began"));
  }

  /** Opens the file, and gives its header unless that is torn. */
  private @Nullable Struct open() {
    acknowledged = AckFile.read(store, files, file.number());
    long size = files.getOrDefault(file, 0L);
    try {
      source = store.open(file.toString());
      // A simulation may have written more while the files were being listed.
      size = size < acknowledged ? store.files().getOrDefault(file.toString(), size) : size;
    } catch (IOException e) {
      throw file.unreadable(e);
    }
    batches = new JournalBatches(file, source, size);
    byte[] header = batches.next();
    return header == null ? null : firstOf(header);
  }

  private void readBatch(JournalBatches current) {
    byte[] payload = current.next();
    if (payload == null) {
      end(current);
      return;
    }
    for (Iterator<Struct> left = JournalCodec.decode(payload, "an entry"); left.hasNext(); ) {
      Struct entry = left.next();
      if (!entry.shape.equals(Segment.TRAILER)) {
        ready.add(entry);
      } else if (entry.whole("number") > file.number()) {
        close();
        file = FileName.journal(entry.whole("number"));
      } else {
        throw new MalformedException(file, "leads back to an earlier file", null);
      }
    }
  }

  private void end(JournalBatches last) {
    close();
    if (last.offset() < acknowledged) {
      throw new MalformedException(
          file,
          "is damaged or cut short at byte %s, and %s bytes of it were acknowledged"
              .formatted(last.offset(), acknowledged),
          null);
    }
    for (FileName later : files.tailMap(file).keySet()) {
      if (later.number() > file.number()
          && later.sort() == FileName.Sort.JOURNAL
          && continuesThis(later)) {
        throw new MalformedException(
            file, "is damaged or cut short at its end, since " + later + " goes on from it", null);
      }
    }
    if (last.tail() > 0) {
      LOG.warn(
          "the last {} bytes of {} in {} are torn, and are cut off; they were never acknowledged",
          last.tail(),
          file,
          store);
    }
    OptionalLong next = nextRun();
    ended = next.isEmpty();
    next.ifPresent(number -> file = FileName.journal(number));
  }

  /** The segment by which a later run went on from this one, on the way to the newest save. */
  private OptionalLong nextRun() {
    for (long later = newestSave; later > file.number(); ) {
      Struct header = headerOf(store, files, later);
      long previous = header == null ? 0 : header.whole("previous");
      if (previous == file.number() && isResumed(Objects.requireNonNull(header))) {
        return OptionalLong.of(later);
      }
      later = previous < later ? previous : 0;
    }
    return OptionalLong.empty();
  }

  /**
   * Whether a later segment continues this one. A segment gets no entry until the one before it
   * points to it.
   */
  private boolean continuesThis(FileName later) {
    try (JournalReader reader = new JournalReader(store, files, later.number(), 0)) {
      Struct header = reader.open();
      return header != null
          && header.whole("previous") == file.number()
          && !isResumed(header)
          && Objects.requireNonNull(reader.batches).next() != null;
    }
  }

  /** A segment's header, or null if the segment is missing or its header is torn. */
  private static @Nullable Struct headerOf(
      SaveStore store, NavigableMap<FileName, Long> files, long segment) {
    try (JournalReader reader = new JournalReader(store, files, segment, 0)) {
      return files.containsKey(reader.file) ? reader.open() : null;
    }
  }

  private static boolean isResumed(Struct header) {
    return header.whole("version") > 1 && header.get("resumed", Boolean.class);
  }

  private static Struct firstOf(byte[] payload) {
    return JournalCodec.decode(payload, "an entry").next();
  }
}
