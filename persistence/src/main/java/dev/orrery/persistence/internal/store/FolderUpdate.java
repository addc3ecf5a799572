package dev.orrery.persistence.internal.store;

import dev.orrery.persistence.SaveStore;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.List;
import java.util.NavigableSet;
import java.util.Queue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Puts one save into a folder.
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
final class FolderUpdate implements SaveStore.Update {
  private static final Logger LOG = LoggerFactory.getLogger(FolderUpdate.class);

  /** Packs are synced this far behind, so that the disk works while the next are compressed. */
  private static final int MAX_UNSYNCED = 16;

  private final Folder folder;
  private final FileName manifest;
  private final FileName marker;
  private final Queue<FileChannel> unsynced = new ArrayDeque<>();
  private final NavigableSet<FileName> undeleted;
  private List<FileName> obsolete = List.of();

  private FolderUpdate(Folder folder, FileName manifest, NavigableSet<FileName> undeleted) {
    this.undeleted = undeleted;
    this.folder = folder;
    this.manifest = manifest;
    marker = FileName.marker(manifest.number());
  }

  static FolderUpdate begin(Folder folder, FileName manifest, NavigableSet<FileName> undeleted)
      throws IOException {
    FolderUpdate update = new FolderUpdate(folder, manifest, undeleted);
    folder.create();
    // First, since they may be what has filled the disk.
    update.clearUnfinished();
    folder.createFile(update.marker).close();
    folder.sync();
    return update;
  }

  @Override
  public boolean isIntact(String file, long bytes) throws IOException {
    return folder.sizeOf(file) == bytes;
  }

  @Override
  public void write(String file, ByteBuffer content) throws IOException {
    put(folder.createFile(file), content);
    syncAllBut(MAX_UNSYNCED);
  }

  @Override
  public void stage(byte[] content, List<String> obsoleteFiles) throws IOException {
    obsolete = obsoleteFiles.stream().map(file -> FileName.parse(file).orElseThrow()).toList();
    put(
        FileChannel.open(folder.resolve(marker), StandardOpenOption.WRITE),
        ByteBuffer.wrap(content));
    syncAllBut(0);
    folder.sync();
  }

  @Override
  public void publish() throws IOException {
    folder.rename(marker, manifest);
    folder.sync();
    try {
      undeleted.addAll(obsolete);
      folder.delete(List.copyOf(undeleted));
      undeleted.clear();
    } catch (IOException e) {
      LOG.warn(
          "old saves in {} could not be cleared away; the next save tries again", folder.path(), e);
    }
  }

  @Override
  public void abort() throws IOException {
    for (FileChannel channel : unsynced) {
      try {
        channel.close();
      } catch (IOException e) {
        LOG.debug("a file of a failed save did not close", e);
      }
    }
    unsynced.clear();
    if (folder.sizeOf(manifest) >= 0) {
      folder.rename(manifest, marker);
    }
    clearUnfinished();
  }

  private void clearUnfinished() throws IOException {
    List<FileName> unfinished = Folder.unfinishedIn(folder.list());
    if (!unfinished.isEmpty()) {
      // A marker may have been a manifest, and must not turn back into one.
      folder.sync();
      folder.delete(unfinished);
    }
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
