package dev.orrery.persistence.internal.store;

import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.internal.lock.WriterLock;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The file operations that a folder store is made of. */
record Folder(Path path) {
  /** Windows cannot open a folder to sync it. */
  private static final boolean SYNCS = !System.getProperty("os.name", "").startsWith("Windows");

  private static final String LOCK_FILE = "lock";

  Path resolve(Object file) {
    return path.resolve(file.toString());
  }

  /** Makes the folder and its parents, durably. */
  void create() throws IOException {
    Path parent = path.getParent();
    if (parent != null && !Files.isDirectory(path)) {
      new Folder(parent).create();
      Files.createDirectories(path);
      new Folder(parent).sync();
    } else if (parent != null && sizeOf(LOCK_FILE) < 0) {
      // It was never locked, so whoever made it may have failed, or been killed, before the sync.
      try {
        new Folder(parent).sync();
      } catch (IOException e) {
        // If we may not use the parent, it was not we who made anything in it.
        if (Files.isReadable(parent) && Files.isWritable(parent)) {
          throw e;
        }
      }
    }
  }

  /**
   * Locks the folder, until the process ends at the latest. Shared locks exclude only unshared
   * ones.
   */
  WriterLock lock(boolean shared) throws IOException {
    try {
      return WriterLock.take(
          path.toRealPath().resolve(LOCK_FILE),
          shared,
          "simulation",
          () ->
              FileChannel.open(
                  resolve(LOCK_FILE),
                  StandardOpenOption.CREATE,
                  StandardOpenOption.READ,
                  StandardOpenOption.WRITE));
    } catch (WriterLock.Taken e) {
      throw new SaveException("the save folder " + path + " is in use by " + e.getMessage(), null);
    }
  }

  /** Our files with their sizes. A folder that is not there has none. */
  NavigableMap<FileName, Long> list() throws IOException {
    NavigableMap<FileName, Long> files = new TreeMap<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
      for (Path entry : entries) {
        FileName name = FileName.parse(String.valueOf(entry.getFileName())).orElse(null);
        long size = name == null ? -1 : sizeOf(name);
        if (name != null && size >= 0) {
          files.put(name, size);
        }
      }
    } catch (NoSuchFileException e) {
      return new TreeMap<>();
    } catch (DirectoryIteratorException e) {
      throw new IOException(e.getMessage(), e);
    }
    return files;
  }

  /** A file's size, or -1 if there is none. */
  long sizeOf(Object file) throws IOException {
    try {
      return Files.readAttributes(resolve(file), BasicFileAttributes.class).size();
    } catch (NoSuchFileException e) {
      return -1;
    }
  }

  FileChannel createFile(Object file) throws IOException {
    return FileChannel.open(resolve(file), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
  }

  static void writeAll(FileChannel channel, ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      channel.write(bytes);
    }
  }

  void rename(Object from, Object to) throws IOException {
    Files.move(resolve(from), resolve(to), StandardCopyOption.ATOMIC_MOVE);
  }

  /**
   * Makes all creations, renames and deletions so far durable. Some network mounts have no such
   * call for folders, and then it is up to their server.
   */
  void sync() throws IOException {
    if (SYNCS) {
      try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ)) {
        try {
          channel.force(true);
        } catch (IOException e) {
          if (!isUnsupported(e)) {
            throw new IOException("the folder " + path + " cannot be synced: " + e, e);
          }
        }
      }
    }
  }

  /**
   * Whether a sync gave EINVAL or ENOTSUP, which unlike EIO tell of nothing lost. Java has only an
   * error's text, which may be translated, so this compares it with the EINVAL of a device.
   */
  private static boolean isUnsupported(IOException failure) {
    String text = String.valueOf(failure.getMessage());
    if (text.contains("Invalid argument") || text.contains("not supported")) {
      return true;
    }
    try (FileChannel device = FileChannel.open(Path.of("/dev/null"))) {
      device.force(true);
      return false;
    } catch (IOException invalid) {
      return invalid.getClass() == IOException.class && text.equals(invalid.getMessage());
    }
  }

  /** A way to make one file go. */
  interface Removal {
    void remove(Path file) throws IOException;
  }

  /**
   * Deletes files in their order. The files of one sort are durably gone before the next is
   * touched.
   */
  void delete(List<FileName> files, Removal removal) throws IOException {
    for (int i = 0; i < files.size(); i++) {
      if (i > 0 && files.get(i).sort() != files.get(i - 1).sort()) {
        sync();
      }
      removal.remove(resolve(files.get(i)));
    }
  }

  /** The files of saves that were begun and never finished, their markers last. */
  static List<FileName> unfinishedIn(NavigableMap<FileName, Long> files) {
    return files.keySet().stream()
        .filter(
            name ->
                name.sort() == FileName.Sort.MARKER
                    || (name.sort() == FileName.Sort.PACK && isUnfinished(name.number(), files)))
        .toList();
  }

  private static boolean isUnfinished(long number, NavigableMap<FileName, Long> files) {
    return files.containsKey(FileName.marker(number))
        && !files.containsKey(FileName.manifest(number));
  }
}
