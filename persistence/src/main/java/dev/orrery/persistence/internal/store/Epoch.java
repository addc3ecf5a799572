package dev.orrery.persistence.internal.store;

import dev.orrery.persistence.SaveStore;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One clock's right to change a folder that a cluster shares.
 *
 * <p>It is a subfolder. Every file comes into the folder from there, and leaves by way of it, each
 * in one atomic step. A later clock takes the subfolder away, so from then on all of those steps
 * fail, however long their process had been paused.
 */
public final class Epoch {
  private static final Pattern NAME = Pattern.compile("epoch-(\\d{1,18})(\\.ended)?");

  private static final int MAX_ATTEMPTS = 600;
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  final Folder folder;
  final Folder own;

  private Epoch(Path path, long number) {
    folder = new Folder(path);
    own = new Folder(path.resolve(String.format(Locale.ROOT, "epoch-%06d", number)));
  }

  /** The number of the last epoch that was claimed in a folder, or 0. */
  public static long newestIn(Path path) throws IOException {
    return listIn(path).stream().mapToLong(Epoch::numberOf).max().orElse(0);
  }

  /**
   * Begins an epoch, and ends all before it.
   *
   * @param alone whether nobody may be using the folder, as when a run starts
   */
  public static Epoch claim(Path path, long number, boolean alone) throws IOException {
    Epoch epoch = new Epoch(path, number);
    epoch.folder.create();
    if (alone) {
      epoch.folder.lock(false).close();
    }
    Files.createDirectory(epoch.own.path());
    if (newestIn(path) > number) {
      end(epoch.own.path());
      throw epoch.fencedOff(null);
    }
    for (Path earlier : listIn(path)) {
      if (numberOf(earlier) < number) {
        end(earlier);
      }
    }
    epoch.folder.sync();
    return epoch;
  }

  /** An epoch that a clock has claimed, as one of its nodes sees it. */
  public static Epoch of(Path path, long number) {
    return new Epoch(path, number);
  }

  public boolean isInForce() {
    return Files.isDirectory(own.path());
  }

  /**
   * Throws unless the epoch is in force. It writes a file to find out, since a network file system
   * may answer a mere question from its cache.
   */
  void proveInForce() throws IOException {
    try {
      // A proof that failed may have left its file behind.
      Files.delete(Files.write(own.resolve("proof"), new byte[0]));
    } catch (NoSuchFileException e) {
      throw fencedOff(e);
    }
  }

  /** The folder, for the clock of this epoch. */
  public SaveStore store() {
    return new FencedStore(this);
  }

  public boolean isIntact(String file, long bytes) throws IOException {
    return folder.sizeOf(file) == bytes;
  }

  /** Writes a file durably, for the clock to bring into the folder. */
  public void put(String file, ByteBuffer content) throws IOException {
    try (FileChannel channel = own.createFile(file)) {
      Folder.writeAll(channel, content);
      channel.force(true);
    } catch (NoSuchFileException e) {
      throw fencedOff(e);
    }
  }

  /** Gives a file of the epoch its name in the folder, unless that is taken. */
  void linkIntoFolder(FileName file) throws IOException {
    try {
      Files.createLink(folder.resolve(file), own.resolve(file));
    } catch (NoSuchFileException e) {
      throw isInForce() ? e : fencedOff(e);
    } catch (UnsupportedOperationException e) {
      throw new IOException("a cluster needs a file system with hard links", e);
    }
    Files.deleteIfExists(own.resolve(file));
  }

  /** Deletes a file of the folder by way of the epoch. */
  void discard(Path file) throws IOException {
    Path trash = own.resolve("discarded");
    try {
      Files.move(file, trash, StandardCopyOption.ATOMIC_MOVE);
    } catch (NoSuchFileException e) {
      requireInForce();
    }
    Files.deleteIfExists(trash);
  }

  /** Unlike {@link #isInForce}, it does not take a failure of the disk for the epoch's end. */
  void requireInForce() throws IOException {
    if (folder.sizeOf(own.path().getFileName()) < 0) {
      throw fencedOff(null);
    }
  }

  private IOException fencedOff(@Nullable Throwable cause) {
    return new IOException("a later clock has taken over " + folder.path(), cause);
  }

  /**
   * Ends an epoch, and deletes its files too: a link that had found its way before the rename then
   * has nothing to link.
   */
  private static void end(Path epoch) throws IOException {
    Path ended =
        epoch.toString().endsWith(".ended")
            ? epoch
            : epoch.resolveSibling(epoch.getFileName() + ".ended");
    Files.move(epoch, ended, StandardCopyOption.ATOMIC_MOVE);
    for (int attempt = 1; ; attempt++) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(ended)) {
        for (Path file : files) {
          Files.deleteIfExists(file);
        }
        Files.delete(ended);
        return;
      } catch (DirectoryNotEmptyException e) {
        // A client that has the folder open, as one of NFS may, can go on adding to it until it is
        // gone.
        if (attempt == MAX_ATTEMPTS) {
          throw e;
        }
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
  }

  private static List<Path> listIn(Path path) throws IOException {
    try (Stream<Path> entries = Files.list(path)) {
      return entries.filter(entry -> numberOf(entry) >= 0).toList();
    } catch (NoSuchFileException e) {
      return List.of();
    }
  }

  private static long numberOf(Path entry) {
    Matcher name = NAME.matcher(String.valueOf(entry.getFileName()));
    return name.matches() ? Long.parseLong(name.group(1)) : -1;
  }
}
