package dev.orrery.samples.bench;

import dev.orrery.persistence.SaveStore;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A folder store that calls back while a save, with its snapshot, is at its last file. */
final class WatchedStore implements SaveStore {
  /** All of a save's files but the last have at least this much. */
  private static final int FULL_FILE_BYTES = 8 << 20;

  private final SaveStore folder;
  private final Runnable atLastFile;

  WatchedStore(Path folder, Runnable atLastFile) {
    this.folder = SaveStore.folder(folder);
    this.atLastFile = atLastFile;
  }

  @Override
  public Closeable lock() throws IOException {
    return folder.lock();
  }

  @Override
  public Map<String, Long> files() throws IOException {
    return folder.files();
  }

  @Override
  public Source open(String file) throws IOException {
    return folder.open(file);
  }

  @Override
  public Update begin(String manifest) throws IOException {
    Update update = folder.begin(manifest);
    return new Update() {
      @Override
      public void write(String file, ByteBuffer content) throws IOException {
        if (content.remaining() < FULL_FILE_BYTES) {
          atLastFile.run();
        }
        update.write(file, content);
      }

      @Override
      public void stage(byte[] content, List<String> obsolete) throws IOException {
        update.stage(content, obsolete);
      }

      @Override
      public void publish() throws IOException {
        update.publish();
      }
    };
  }
}
