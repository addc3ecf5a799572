package dev.orrery.persistence;

import dev.orrery.persistence.internal.store.FolderStore;
import dev.orrery.persistence.internal.store.MemoryStore;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Keeps the named files of one world's saves. Implement it to keep them in a database, say. Names
 * are short, and have only ASCII letters, digits, hyphens and one dot. Error messages name a store
 * by its {@code toString}.
 *
 * <p>A simulation calls {@link #lock}, {@link #files} and {@link #open} while it starts. If the
 * lock could not be had then, each save calls them, on the thread that saves, before it begins. It
 * has one {@link Update} under way at a time, and none during those calls. So a store that is not
 * thread-safe can collect an update in memory, and do all its work in {@link Update#commit}.
 */
public interface SaveStore {
  /** A store in a folder, which is made when needed. No crash or power cut leaves half a save. */
  static SaveStore folder(Path folder) {
    return new FolderStore(folder);
  }

  /** An empty store in this JVM's memory. */
  static SaveStore inMemory() {
    return new MemoryStore();
  }

  /**
   * Takes the sole right to change the store, until the result is closed.
   *
   * @throws SaveException if another writer has the lock, which keeps a simulation from starting
   * @throws IOException if the store cannot be changed for now. Each save then tries again.
   */
  Closeable lock() throws IOException;

  /** Each file's size in bytes, by name. Files of an unfinished update are left out. */
  Map<String, Long> files() throws IOException;

  /** Opens a file to read. */
  Source open(String file) throws IOException;

  /** Starts a save, which exists once the store has a manifest file of that name. */
  Update begin(String manifest) throws IOException;

  /**
   * Makes an empty file for the journal. It may be called, and its result used, on any thread and
   * at any time. Once a store has had a journal, that goes for {@link #files} and {@link #open}
   * too.
   */
  default Log createLog(String file) throws IOException {
    throw new IOException(this + " cannot keep a journal");
  }

  /** A file that is open to read. */
  interface Source extends Closeable {
    /** Fills the rest of the buffer from a byte offset in the file, or throws if it cannot. */
    void read(long offset, ByteBuffer into) throws IOException;

    @Override
    default void close() throws IOException {}
  }

  /** A file of the journal. */
  interface Log extends Closeable {
    /** Adds bytes at the end. They and the file are durable when this returns. */
    void append(ByteBuffer bytes) throws IOException;

    /** Adds bytes at the end, which need not be durable before the next {@link #append}. */
    default void write(ByteBuffer bytes) throws IOException {
      append(bytes);
    }

    @Override
    default void close() throws IOException {}
  }

  /**
   * One save that is being written. Its methods are called one at a time, in this order: {@link
   * #isIntact}, {@link #write}, {@link #stage}, {@link #commit}, {@link #publish}. All but {@code
   * commit} run on a thread of their own, while ticks go on.
   */
  interface Update {
    /** Whether a file of an earlier save is still there, at that size, for this one to share. */
    default boolean isIntact(String file, long bytes) throws IOException {
      return true;
    }

    /**
     * Stores a new file of this save, of up to about 9 MiB. The buffer is valid only in this call.
     */
    void write(String file, ByteBuffer content) throws IOException;

    /**
     * Receives the manifest, the file that describes this save, after all its other files.
     *
     * @param obsolete files to delete, in this order, once the save is durable. Some may not exist.
     */
    void stage(byte[] manifest, List<String> obsolete) throws IOException;

    /**
     * Called between two ticks, while no hook runs, and the next tick waits for it. The one
     * exception is a simulation that is closed while a hook is stuck.
     */
    default void commit() throws IOException {}

    /** Called after {@link #commit}. The save must be durable when this returns. */
    default void publish() throws IOException {}

    /** Called in place of the remaining steps after a failure, to leave no trace of this save. */
    default void abort() throws IOException {}
  }
}
