package dev.orrery.persistence.internal.pack;

import dev.orrery.Model;
import dev.orrery.internal.codec.SaveDecoder;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.page.Paging;
import dev.orrery.persistence.internal.store.Closeables;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Holds the pages that do not fit in memory, as LZ4 frames in a file that no later run reads. So no
 * crash can leave it wrong, and it is never synced. Its lock is for the file's one position.
 *
 * <p>The file is made for the first page, and closed after the last. Where the system allows it, it
 * then has no name, and so goes with the process. It is not a channel, which an interrupt of a hook
 * would close for good.
 */
public final class SwapFile implements Paging.Store {
  /** The budget unless one is set: a quarter of the heap. */
  public static final long DEFAULT_BUDGET_BYTES = Runtime.getRuntime().maxMemory() / 4;

  /** Room is given out in multiples of this, so that a page can take the place of another. */
  private static final int UNIT = 512;

  /** A place is an offset in units, and below that the length of its frame. */
  private static final int LENGTH_BITS = 20;

  private static final int THREADS = 3;

  /** The heap is the JVM's, so all worlds that ask for the same budget share it. */
  private static final Map<Long, Paging> BY_BUDGET = new ConcurrentHashMap<>();

  private final Path folder;

  /** The free offsets, by the number of units there. */
  private final Map<Integer, Queue<Long>> free = new HashMap<>();

  private @Nullable RandomAccessFile file;
  private long units;
  private long pages;

  /** The file, on a system that deletes none that is open. */
  private @Nullable Path undeleted;

  private SwapFile(Path folder) {
    this.folder = folder;
  }

  /** Paging to a file in the system's folder for temporary files. */
  public static Paging paging(Model model) {
    return paging(model, DEFAULT_BUDGET_BYTES, temporaryFolder());
  }

  /** Paging to a file in a folder. It costs nothing until the budget is used up. */
  public static Paging paging(Model model, long budgetBytes, Path folder) {
    Paging paging =
        BY_BUDGET
            .computeIfAbsent(
                budgetBytes, bytes -> new Paging(bytes, pool()::execute, new SwapFile(folder)))
            .to(new SwapFile(folder));
    return SaveDecoder.withEntitiesOf((ModelDef) model, paging);
  }

  public static Path temporaryFolder() {
    return Path.of(System.getProperty("java.io.tmpdir"));
  }

  private static Executor pool() {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            THREADS,
            THREADS,
            10,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            work -> {
              Thread thread = new Thread(work, "orrery-paging");
              thread.setDaemon(true);
              return thread;
            });
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  @Override
  public long write(byte[] page) throws Paging.StoreException {
    byte[] frame = new byte[Lz4Frames.roomFor(page.length)];
    int length = Lz4Frames.put(frame, page, page.length);
    try {
      return store(frame, length) << LENGTH_BITS | length;
    } catch (IOException e) {
      throw new Paging.StoreException(this + " cannot be written: " + e, e);
    }
  }

  private synchronized long store(byte[] frame, int length) throws IOException {
    Queue<Long> fitting = freeOffsets(length);
    long offset = fitting.isEmpty() ? units : fitting.element();
    RandomAccessFile open = file != null ? file : create();
    open.seek(offset * UNIT);
    open.write(frame, 0, length);
    if (fitting.poll() == null) {
      units += unitsFor(length);
    }
    pages++;
    return offset;
  }

  @Override
  public void read(long place, byte[] page) throws Paging.StoreException {
    byte[] frame = new byte[lengthAt(place)];
    try {
      load(place >>> LENGTH_BITS, frame);
    } catch (IOException e) {
      throw new Paging.StoreException(this + " cannot be read: " + e, e);
    }
    if (!Lz4Frames.get(frame, frame.length, page, page.length)) {
      throw new Paging.StoreException("a page is damaged in " + this, null);
    }
  }

  private synchronized void load(long offset, byte[] frame) throws IOException {
    Objects.requireNonNull(file).seek(offset * UNIT);
    file.readFully(frame);
  }

  @Override
  public synchronized void free(long place) {
    freeOffsets(lengthAt(place)).add(place >>> LENGTH_BITS);
    if (--pages == 0) {
      Closeables.closeQuietly(Objects.requireNonNull(file));
      Path left = undeleted;
      if (left != null) {
        Closeables.closeQuietly(() -> Files.delete(left));
      }
      file = null;
      units = 0;
      free.clear();
    }
  }

  private Queue<Long> freeOffsets(int length) {
    return free.computeIfAbsent(unitsFor(length), unused -> new ArrayDeque<>());
  }

  private static int unitsFor(int length) {
    return (length + UNIT - 1) / UNIT;
  }

  private static int lengthAt(long place) {
    return (int) (place & ((1 << LENGTH_BITS) - 1));
  }

  private RandomAccessFile create() throws IOException {
    Path path = Files.createTempFile(Files.createDirectories(folder), "orrery-", ".swap");
    RandomAccessFile opened = new RandomAccessFile(path.toFile(), "rw");
    undeleted = path.toFile().delete() ? null : path;
    if (undeleted != null) {
      path.toFile().deleteOnExit();
    }
    file = opened;
    return opened;
  }

  @Override
  public String toString() {
    return "the swap file in " + folder;
  }
}
