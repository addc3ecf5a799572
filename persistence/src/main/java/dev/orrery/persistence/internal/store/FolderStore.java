package dev.orrery.persistence.internal.store;

import dev.orrery.persistence.SaveStore;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Collectors;

/** Files in one folder. It touches none but its own. */
public final class FolderStore implements SaveStore {
  private final Folder folder;

  /** Files that an update could not delete, for the next to try. */
  private final NavigableSet<FileName> obsolete = new ConcurrentSkipListSet<>();

  public FolderStore(Path path) {
    folder = new Folder(path.toAbsolutePath());
  }

  public Path path() {
    return folder.path();
  }

  @Override
  public Closeable lock() throws IOException {
    obsolete.clear();
    folder.create();
    return folder.lock(false);
  }

  @Override
  public Map<String, Long> files() throws IOException {
    NavigableMap<FileName, Long> files = folder.list();
    Folder.unfinishedIn(files).forEach(files::remove);
    return files.entrySet().stream()
        .collect(Collectors.toMap(file -> file.getKey().toString(), Map.Entry::getValue));
  }

  @Override
  public Source open(String file) throws IOException {
    FileChannel channel = FileChannel.open(folder.resolve(file), StandardOpenOption.READ);
    return new Source() {
      @Override
      public void read(long offset, ByteBuffer into) throws IOException {
        for (long start = offset - into.position(); into.hasRemaining(); ) {
          if (channel.read(into, start + into.position()) < 0) {
            throw new EOFException();
          }
        }
      }

      @Override
      public void close() throws IOException {
        channel.close();
      }
    };
  }

  @Override
  public Update begin(String manifest) throws IOException {
    return FolderUpdate.begin(folder, FileName.parse(manifest).orElseThrow(), obsolete);
  }

  @Override
  public Log createLog(String file) throws IOException {
    FileChannel channel = folder.createFile(file);
    return new Log() {
      private boolean listed;

      @Override
      public void append(ByteBuffer bytes) throws IOException {
        Folder.writeAll(channel, bytes);
        channel.force(true);
        if (!listed) {
          folder.sync();
          listed = true;
        }
      }

      @Override
      public void write(ByteBuffer bytes) throws IOException {
        Folder.writeAll(channel, bytes);
      }

      @Override
      public void close() throws IOException {
        channel.close();
      }
    };
  }

  @Override
  public String toString() {
    return folder.path().toString();
  }
}
