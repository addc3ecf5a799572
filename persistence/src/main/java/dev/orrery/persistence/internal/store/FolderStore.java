package dev.orrery.persistence.internal.store;

import dev.orrery.persistence.SaveStore;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Queue;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Files in one folder. It touches none but its own.
 *
 * <p>Invariants, whenever the power is cut:
 *
 * <ul>
 *   <li>A save's packs come with its marker or its manifest, since one rename turns the first into
 *       the second. So packs with neither mean that a manifest was lost.
 *   <li>A manifest is there only with all its files, whole.
 *   <li>No old file goes until the new manifest is durable.
 * </ul>
 */
public sealed class FolderStore implements SaveStore permits FencedStore {
  private static final Logger LOG = LoggerFactory.getLogger(FolderStore.class);

  /** Packs are synced this far behind, so that the disk works while the next are compressed. */
  private static final int MAX_UNSYNCED = 16;

  final Folder folder;

  /** Files that an update could not delete, for the next to try. */
  private final NavigableSet<FileName> undeleted = new ConcurrentSkipListSet<>();

  public FolderStore(Path path) {
    folder = new Folder(path.toAbsolutePath());
  }

  public Path path() {
    return folder.path();
  }

  @Override
  public Closeable lock() throws IOException {
    undeleted.clear();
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
    Save update = new DirectSave(manifest);
    folder.create();
    // First, since they may be what has filled the disk.
    clearUnfinished();
    folder.createFile(update.marker).close();
    folder.sync();
    return update;
  }

  @Override
  public Log createLog(String file) throws IOException {
    return new FileLog(folder.createFile(file)) {
      private boolean listed;

      @Override
      public void append(ByteBuffer bytes) throws IOException {
        super.append(bytes);
        if (!listed) {
          folder.sync();
          listed = true;
        }
      }
    };
  }

  @Override
  public String toString() {
    return folder.path().toString();
  }

  /** Deletes the files of saves that were begun and never finished. */
  void clearUnfinished() throws IOException {
    List<FileName> unfinished = Folder.unfinishedIn(folder.list());
    if (!unfinished.isEmpty()) {
      // A marker may have been a manifest, and must not turn back into one.
      folder.sync();
      delete(unfinished);
    }
  }

  void delete(List<FileName> files) throws IOException {
    folder.delete(files, Files::deleteIfExists);
  }

  /** A file of the journal. */
  static class FileLog implements Log {
    private final FileChannel channel;

    FileLog(FileChannel channel) {
      this.channel = channel;
    }

    @Override
    public void append(ByteBuffer bytes) throws IOException {
      write(bytes);
      channel.force(true);
    }

    @Override
    public void write(ByteBuffer bytes) throws IOException {
      Folder.writeAll(channel, bytes);
    }

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }

  /** A save on its way into the folder. */
  abstract class Save implements Update {
    final FileName manifest;
    final FileName marker;
    List<FileName> obsolete = List.of();

    Save(String manifestName) {
      manifest = FileName.parse(manifestName).orElseThrow();
      marker = FileName.marker(manifest.number());
    }

    @Override
    public boolean isIntact(String file, long bytes) throws IOException {
      return folder.sizeOf(file) == bytes;
    }

    @Override
    public void stage(byte[] content, List<String> obsoleteFiles) throws IOException {
      obsolete = obsoleteFiles.stream().map(file -> FileName.parse(file).orElseThrow()).toList();
      stage(ByteBuffer.wrap(content));
    }

    /** Makes the manifest's content and all packs durable, beside the marker. */
    abstract void stage(ByteBuffer content) throws IOException;

    /** Deletes the obsolete files and any more, once the manifest is durable. */
    void deleteObsolete(FileName... more) {
      try {
        undeleted.addAll(obsolete);
        undeleted.addAll(List.of(more));
        delete(List.copyOf(undeleted));
        undeleted.clear();
      } catch (IOException e) {
        LOG.warn("old saves in {} could not be cleared away; the next save tries again", path(), e);
      }
    }
  }

  /** Writes straight into the folder. One rename turns its marker into its manifest. */
  private final class DirectSave extends Save {
    private final Queue<FileChannel> unsynced = new ArrayDeque<>();

    DirectSave(String manifestName) {
      super(manifestName);
    }

    @Override
    public void write(String file, ByteBuffer content) throws IOException {
      put(folder.createFile(file), content);
      syncAllBut(MAX_UNSYNCED);
    }

    @Override
    void stage(ByteBuffer content) throws IOException {
      put(FileChannel.open(folder.resolve(marker), StandardOpenOption.WRITE), content);
      syncAllBut(0);
      folder.sync();
    }

    @Override
    public void publish() throws IOException {
      folder.rename(marker, manifest);
      folder.sync();
      deleteObsolete();
    }

    @Override
    public void abort() throws IOException {
      unsynced.forEach(Closeables::closeQuietly);
      unsynced.clear();
      if (folder.sizeOf(manifest) >= 0) {
        folder.rename(manifest, marker);
      }
      clearUnfinished();
    }

    private void put(FileChannel channel, ByteBuffer content) throws IOException {
      unsynced.add(channel);
      Folder.writeAll(channel, content);
    }

    private void syncAllBut(int newest) throws IOException {
      while (unsynced.size() > newest) {
        try (FileChannel channel = unsynced.remove()) {
          channel.force(true);
        }
      }
    }
  }
}
