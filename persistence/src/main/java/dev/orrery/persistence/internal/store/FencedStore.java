package dev.orrery.persistence.internal.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A folder as the clock of one epoch changes it: every file comes and goes by way of the epoch. */
final class FencedStore extends FolderStore {
  private final Epoch epoch;

  /**
   * The manifest that a failed save may have left in the folder. No save begins until it is gone,
   * since the nodes then forget the failed one, and the next clock would start from it.
   */
  private @Nullable FileName unpublished;

  FencedStore(Epoch epoch) {
    super(epoch.folder.path());
    this.epoch = epoch;
  }

  /** Takes a shared lock, since a clock that was fenced off may still hold its own. */
  @Override
  public Closeable lock() throws IOException {
    return folder.lock(true);
  }

  @Override
  public Update begin(String manifest) throws IOException {
    epoch.requireInForce();
    clearUnfinished();
    return new FencedSave(manifest);
  }

  /** An open file cannot be fenced, so what is appended counts only if the epoch outlasts that. */
  @Override
  public Log createLog(String file) throws IOException {
    epoch.put(file, ByteBuffer.allocate(0));
    epoch.linkIntoFolder(FileName.parse(file).orElseThrow());
    folder.sync();
    return new FileLog(FileChannel.open(folder.resolve(file), StandardOpenOption.WRITE)) {
      @Override
      public void append(ByteBuffer bytes) throws IOException {
        epoch.requireInForce();
        super.append(bytes);
        epoch.proveInForce();
      }
    };
  }

  @Override
  void clearUnfinished() throws IOException {
    if (unpublished != null) {
      delete(List.of(unpublished));
      folder.sync();
      unpublished = null;
    }
    List<FileName> left = epoch.own.list().keySet().stream().filter(file -> !file.isLog()).toList();
    epoch.own.delete(left, Files::deleteIfExists);
    delete(Folder.unfinishedIn(folder.list()));
  }

  @Override
  void delete(List<FileName> files) throws IOException {
    folder.delete(files, epoch::discard);
  }

  private final class FencedSave extends Save {
    FencedSave(String manifestName) {
      super(manifestName);
    }

    @Override
    public void write(String file, ByteBuffer content) throws IOException {
      epoch.put(file, content);
    }

    /** All nodes have put their packs into the epoch by now. */
    @Override
    void stage(ByteBuffer content) throws IOException {
      epoch.put(manifest.toString(), content);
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
      // A link that reports a failure may have been made.
      unpublished = manifest;
      try {
        epoch.linkIntoFolder(manifest);
      } catch (FileAlreadyExistsException anothers) {
        unpublished = null;
        throw anothers;
      }
      folder.sync();
      unpublished = null;
      deleteObsolete(marker);
    }

    @Override
    public void abort() throws IOException {
      if (epoch.isInForce()) {
        clearUnfinished();
      }
    }
  }
}
