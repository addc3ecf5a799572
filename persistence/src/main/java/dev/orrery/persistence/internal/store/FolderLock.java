package dev.orrery.persistence.internal.store;

import dev.orrery.persistence.SaveException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The operating system's lock on a file in the folder. It ends with its process, however that ends.
 */
final class FolderLock implements Closeable {
  static final String FILE = "lock";

  /** Closing any channel to the file would end this JVM's lock, so no second one is opened. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path realPath;
  private @Nullable FileChannel channel;

  private FolderLock(Path realPath) {
    this.realPath = realPath;
  }

  /** A shared lock keeps out only those who want it for themselves. */
  static FolderLock take(Folder folder, boolean shared) throws IOException {
    Path realPath = folder.path().toRealPath();
    if (!HELD.add(realPath)) {
      throw inUse(folder, "another simulation in this process");
    }
    FolderLock lock = new FolderLock(realPath);
    try {
      lock.channel =
          FileChannel.open(
              folder.resolve(FILE),
              StandardOpenOption.CREATE,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE);
      if (lock.channel.tryLock(0, Long.MAX_VALUE, shared) == null) {
        throw inUse(folder, "another process");
      }
      return lock;
    } catch (IOException | RuntimeException e) {
      lock.close();
      if (e instanceof OverlappingFileLockException) {
        throw inUse(folder, "another copy of Orrery in this process");
      }
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    try {
      if (channel != null) {
        channel.close();
      }
    } finally {
      HELD.remove(realPath);
    }
  }

  private static SaveException inUse(Folder folder, String user) {
    return new SaveException("the save folder " + folder.path() + " is in use by " + user, null);
  }
}
