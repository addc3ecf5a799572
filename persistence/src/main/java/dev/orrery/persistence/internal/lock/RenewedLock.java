package dev.orrery.persistence.internal.lock;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The operating system's lock on a file, taken again and again, since nothing tells a process that
 * it has lost one.
 *
 * <p>Java takes no lock that it believes it has, so a renewal lets go first. The lock is therefore
 * on two bytes. A newcomer needs both, and the holder lets go of one only while it has the other.
 * The renewals have a thread of their own, since they must go on while all others are stuck, and in
 * tools that have no runtime.
 */
final class RenewedLock {
  static final long PERIOD_MILLIS = 100;

  private static final Logger LOG = LoggerFactory.getLogger(RenewedLock.class);

  /** Beyond any content, since on Windows a lock would keep readers out. */
  private static final long LAST_BYTE = Long.MAX_VALUE - 1;

  /** One miss may be a newcomer's try. */
  private static final int MISSES_TO_REPORT = 10;

  private final Path file;
  private final FileChannel channel;
  private final boolean shared;
  private final @Nullable FileLock[] bytes = new FileLock[2];
  private @Nullable Thread renewer;
  private volatile boolean stopped;

  private RenewedLock(Path file, FileChannel channel, boolean shared) {
    this.file = file;
    this.channel = channel;
    this.shared = shared;
  }

  /** Locks a file. If this throws, the caller must close the channel. */
  static RenewedLock take(Path file, FileChannel channel, boolean shared) throws IOException {
    RenewedLock lock = new RenewedLock(file, channel, shared);
    try {
      if (lock.takeByte(0) && lock.takeByte(1)) {
        return lock;
      }
    } catch (IOException e) {
      throw new WriterLock.Unsupported(e);
    }
    throw new WriterLock.Taken("another process");
  }

  void release() throws IOException {
    releaseByte(0);
    releaseByte(1);
  }

  void startRenewing() {
    renewer = new Thread(this::renewUntilStopped, "orrery-lock");
    renewer.setDaemon(true);
    renewer.start();
  }

  /** Waits for the thread to end, unless the caller is interrupted. */
  void stopRenewing() {
    stopped = true;
    try {
      if (renewer != null) {
        LockSupport.unpark(renewer);
        renewer.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void renewUntilStopped() {
    int turn = 0;
    long misses = 0;
    while (sleep()) {
      if (renew(turn)) {
        turn = 1 - turn;
        misses = 0;
      } else if (++misses == MISSES_TO_REPORT) {
        LOG.error("the lock on {} is lost, and another process may be writing; stop one", file);
      }
    }
  }

  /** Sleeps for one period, and says whether to go on. */
  private boolean sleep() {
    // An interrupt that stayed set would end every later sleep at once.
    Thread.interrupted();
    if (!stopped) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(PERIOD_MILLIS));
    }
    return !stopped;
  }

  private boolean renew(int which) {
    try {
      releaseByte(which);
      return takeByte(which);
    } catch (IOException | OverlappingFileLockException e) {
      LOG.debug("the lock on {} was not renewed", file, e);
      return false;
    }
  }

  private boolean takeByte(int which) throws IOException {
    bytes[which] = channel.tryLock(LAST_BYTE - which, 1, shared);
    return bytes[which] != null;
  }

  private void releaseByte(int which) throws IOException {
    FileLock held = bytes[which];
    if (held != null) {
      held.release();
      bytes[which] = null;
    }
  }
}
