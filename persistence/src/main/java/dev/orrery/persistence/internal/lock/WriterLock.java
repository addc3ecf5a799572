package dev.orrery.persistence.internal.lock;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The right to write to a file, or to what the file stands for. It ends with its process, however
 * that ends.
 *
 * <p>It is the operating system's lock. But on POSIX a process loses that when it closes any
 * descriptor of the file, as a backup does. So:
 *
 * <ul>
 *   <li>The holder keeps an {@link OwnerFile} open, which keeps out all who can see its process.
 *   <li>For all others it {@linkplain RenewedLock renews} the lock. One who finds an owner file
 *       tries the lock twice, some renewals apart.
 * </ul>
 */
public final class WriterLock implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(WriterLock.class);

  private static final long SECOND_TRY_NANOS =
      TimeUnit.MILLISECONDS.toNanos(3 * RenewedLock.PERIOD_MILLIS);

  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path file;
  private @Nullable FileChannel channel;
  private @Nullable RenewedLock lock;
  private @Nullable OwnerFile owner;
  private boolean closed;

  /** Opens the file for reading and writing, and makes it if it is not there. */
  public interface Opener {
    FileChannel open() throws IOException;
  }

  /** Another writer has the lock. */
  public static final class Taken extends IOException {
    private static final long serialVersionUID = 1;

    /** The message says who has it. */
    Taken(String holder) {
      super(holder);
    }
  }

  /** The file system gave neither the lock nor word of another holder. */
  static final class Unsupported extends IOException {
    private static final long serialVersionUID = 1;

    Unsupported(IOException cause) {
      super(cause.getMessage(), cause);
    }
  }

  private WriterLock(Path file) {
    this.file = file;
  }

  /**
   * Opens a file and locks it. Closing the lock closes the file.
   *
   * @param file its real path
   * @param shared whether to keep out only those who want it for themselves
   * @param writers what holds such locks, for a refusal to say: "simulation", for example
   * @throws Taken if another has it
   */
  public static WriterLock take(Path file, boolean shared, String writers, Opener opener)
      throws IOException {
    return take(file, shared, true, writers, opener);
  }

  private static WriterLock take(
      Path file, boolean shared, boolean required, String writers, Opener opener)
      throws IOException {
    if (!HELD.add(file)) {
      throw new Taken("another " + writers + " in this process");
    }
    WriterLock taken = new WriterLock(file);
    try {
      taken.acquire(shared, required, opener);
      return taken;
    } catch (IOException | RuntimeException e) {
      taken.close();
      if (e instanceof OverlappingFileLockException) {
        throw takenBy(ProcessHandle.current().pid());
      }
      throw e;
    }
  }

  /**
   * Opens a file and {@linkplain #take takes} it for one writer. On a file system without locks,
   * that keeps out only those who can see this process.
   */
  public static WriterLock takeIfSupported(Path file, String writers, Opener opener)
      throws IOException {
    return take(file, false, false, writers, opener);
  }

  private void acquire(boolean shared, boolean required, Opener opener) throws IOException {
    // Only the files of the operating system have descriptors.
    boolean canBeLost = file.getFileSystem().equals(FileSystems.getDefault());
    OwnerFile.Claim conflict = canBeLost ? OwnerFile.conflictingClaim(file, shared) : null;
    if (conflict != null && conflict.isSeenToHold()) {
      throw takenBy(conflict.pid());
    }
    channel = opener.open();
    try {
      if (conflict != null) {
        RenewedLock.take(file, channel, shared).release();
        long end = System.nanoTime() + SECOND_TRY_NANOS;
        for (long left = SECOND_TRY_NANOS; left > 0; left = end - System.nanoTime()) {
          LockSupport.parkNanos(left);
        }
      }
      lock = RenewedLock.take(file, channel, shared);
    } catch (Unsupported e) {
      String problem = "the file system cannot lock %s (%s)".formatted(file, e.getMessage());
      if (required) {
        throw new IOException(
            problem
                + ", so nothing would keep a second writer out; use a local disk, or mount this one"
                + " with file locks",
            e);
      }
      LOG.warn("{}, so it is written without a lock", problem);
    }
    if (canBeLost) {
      owner = OwnerFile.write(file, shared);
      if (lock != null) {
        lock.startRenewing();
      }
    }
  }

  private static Taken takenBy(long pid) {
    return new Taken(
        pid == ProcessHandle.current().pid()
            ? "another copy of Orrery in this process"
            : "another process (pid " + pid + ")");
  }

  @Override
  public void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    try {
      if (owner != null) {
        owner.remove();
      }
      if (lock != null) {
        lock.stopRenewing();
      }
      if (channel != null) {
        channel.close();
      }
    } finally {
      HELD.remove(file);
    }
  }
}
