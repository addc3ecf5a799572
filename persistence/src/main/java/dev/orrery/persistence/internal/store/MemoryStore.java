package dev.orrery.persistence.internal.store;

import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.SaveStore;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Files in memory. A save appears whole as it is published. The lock is for the save thread, the
 * journal's thread and readers, which share the files.
 */
public final class MemoryStore implements SaveStore {
  /** Each file's pieces, by where they start, and an empty one at its end. */
  private final Map<String, NavigableMap<Long, byte[]>> files = new HashMap<>();

  private boolean locked;

  @Override
  public synchronized Closeable lock() {
    if (locked) {
      throw new SaveException(this + " is in use by another simulation", null);
    }
    locked = true;
    return this::unlock;
  }

  @Override
  public synchronized Map<String, Long> files() {
    return files.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, file -> file.getValue().lastKey()));
  }

  @Override
  public synchronized Source open(String file) throws IOException {
    NavigableMap<Long, byte[]> pieces = files.get(file);
    if (pieces == null) {
      throw new NoSuchFileException(file);
    }
    return (offset, into) -> read(pieces, offset, into);
  }

  @Override
  public Update begin(String manifestName) {
    Map<String, byte[]> added = new HashMap<>();
    List<String> removed = new ArrayList<>();
    return new Update() {
      @Override
      public void write(String file, ByteBuffer content) {
        added.put(file, copyOf(content));
      }

      @Override
      public void stage(byte[] manifest, List<String> obsolete) {
        added.put(manifestName, manifest.clone());
        removed.addAll(obsolete);
      }

      @Override
      public void publish() {
        change(added, removed);
      }
    };
  }

  @Override
  public Log createLog(String file) {
    NavigableMap<Long, byte[]> pieces = create(file);
    return bytes -> append(pieces, copyOf(bytes));
  }

  @Override
  public String toString() {
    return "the store in memory";
  }

  private synchronized void unlock() {
    locked = false;
  }

  private synchronized void change(Map<String, byte[]> added, List<String> removed) {
    added.forEach((file, content) -> append(create(file), content));
    removed.forEach(files::remove);
  }

  private synchronized NavigableMap<Long, byte[]> create(String file) {
    NavigableMap<Long, byte[]> pieces = new TreeMap<>(Map.of(0L, new byte[0]));
    files.put(file, pieces);
    return pieces;
  }

  private synchronized void append(NavigableMap<Long, byte[]> pieces, byte[] piece) {
    long end = pieces.lastKey();
    pieces.put(end, piece);
    pieces.put(end + piece.length, new byte[0]);
  }

  private synchronized void read(NavigableMap<Long, byte[]> pieces, long offset, ByteBuffer into)
      throws EOFException {
    if (offset + into.remaining() > pieces.lastKey()) {
      throw new EOFException();
    }
    for (long at = offset; into.hasRemaining(); ) {
      Map.Entry<Long, byte[]> piece = pieces.floorEntry(at);
      int start = (int) (at - piece.getKey());
      int length = Math.min(into.remaining(), piece.getValue().length - start);
      into.put(piece.getValue(), start, length);
      at += length;
    }
  }

  private static byte[] copyOf(ByteBuffer content) {
    byte[] copy = new byte[content.remaining()];
    content.get(copy);
    return copy;
  }
}
