package dev.orrery.persistence.internal.store;

import dev.orrery.persistence.SaveStore;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.concurrent.ConcurrentSkipListSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A folder as the clock of one epoch changes it. It keeps the invariants of {@link FolderUpdate}.
 */
final class FencedStore implements SaveStore {
  private static final Logger LOG = LoggerFactory.getLogger(FencedStore.class);

  private final Epoch epoch;
  private final Folder folder;
  private final FolderStore plain;

  /** Files that a save could not delete, for the next to try. */
  private final NavigableSet<FileName> undeleted = new ConcurrentSkipListSet<>();

  FencedStore(Epoch epoch) {
    this.epoch = epoch;
    folder = epoch.folder;
    plain = new FolderStore(folder.path());
  }

  /** Takes a shared lock, since a clock that was fenced off may still hold its own. */
  @Override
  public Closeable lock() throws IOException {
    return folder.lock(true);
  }

  @Override
  public Map<String, Long> files() throws IOException {
    return plain.files();
  }

  @Override
  public Source open(String file) throws IOException {
    return plain.open(file);
  }

  @Override
  public Update begin(String manifest) throws IOException {
    epoch.requireInForce();
    clearUnfinished();
    return new Save(FileName.parse(manifest).orElseThrow());
  }

  /** An open file cannot be fenced, so what is appended counts only if the epoch outlasts that. */
  @Override
  public Log createLog(String file) throws IOException {
    epoch.put(file, ByteBuffer.allocate(0));
    epoch.linkIntoFolder(FileName.parse(file).orElseThrow());
    folder.sync();
    FileChannel channel = FileChannel.open(folder.resolve(file), StandardOpenOption.WRITE);
    return new Log() {
      @Override
      public void append(ByteBuffer bytes) throws IOException {
        epoch.requireInForce();
        Folder.writeAll(channel, bytes);
        channel.force(true);
        epoch.proveInForce();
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
    return plain.toString();
  }

  private void clearUnfinished() throws IOException {
    epoch.own.delete(epoch.own.list().keySet().stream().filter(file -> !file.isLog()).toList());
    epoch.discard(Folder.unfinishedIn(folder.list()));
  }

  private final class Save implements Update {
    private final FileName manifest;
    private final FileName marker;
    private List<FileName> obsolete = List.of();
    private boolean linked;

    Save(FileName manifest) {
      this.manifest = manifest;
      marker = FileName.marker(manifest.number());
    }

    @Override
    public boolean isIntact(String file, long bytes) throws IOException {
      return epoch.isIntact(file, bytes);
    }

    @Override
    public void write(String file, ByteBuffer content) throws IOException {
      epoch.put(file, content);
    }

    /** All nodes have put their packs into the epoch by now. */
    @Override
    public void stage(byte[] content, List<String> obsoleteFiles) throws IOException {
      obsolete = obsoleteFiles.stream().map(file -> FileName.parse(file).orElseThrow()).toList();
      epoch.put(manifest.toString(), ByteBuffer.wrap(content));
      epoch.put(marker.toString(), ByteBuffer.allocate(0));
      epoch.linkIntoFolder(marker);
      folder.sync();
      for (FileName file : epoch.own.list().keySet()) {
        if (file.sort() == FileName.Sort.PACK && file.number() == manifest.number()) {
          epoch.linkIntoFolder(file);
        }
      }
      folder.sync();
    }

    @Override
    public void publish() throws IOException {
      epoch.linkIntoFolder(manifest);
      linked = true;
      folder.sync();
      try {
        undeleted.addAll(obsolete);
        undeleted.add(marker);
        epoch.discard(List.copyOf(undeleted));
        undeleted.clear();
      } catch (IOException e) {
        LOG.warn("old saves in {} could not be cleared away; the next save tries again", plain, e);
      }
    }

    @Override
    public void abort() throws IOException {
      if (linked) {
        epoch.discard(List.of(manifest));
        folder.sync();
      }
      if (epoch.isInForce()) {
        clearUnfinished();
      }
    }
  }
}
