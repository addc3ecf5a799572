package dev.orrery.persistence.internal.pack;

import dev.orrery.internal.codec.SaveDecoder;
import dev.orrery.internal.format.Blob.Frame;
import dev.orrery.internal.format.MalformedException;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.store.Closeables;
import dev.orrery.persistence.internal.store.Crc;
import dev.orrery.persistence.internal.store.FileName;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads frames. It checks each against its CRC before any of it is trusted. */
public final class PackReader implements SaveDecoder.FrameSource, AutoCloseable {

  private static final int MAX_OPEN_FILES = 64;

  private final SaveStore store;
  private final Map<FileName, Long> sizes;
  private final Map<FileName, SaveStore.Source> open = new LinkedHashMap<>(16, 0.75f, true);
  private byte[] stored = {};
  private byte[] content = {};

  /** {@code sizes} has the only files that it will read. */
  public PackReader(SaveStore store, Map<FileName, Long> sizes) {
    this.store = store;
    this.sizes = sizes;
  }

  @Override
  public void close() {
    open.values().forEach(Closeables::closeQuietly);
    open.clear();
  }

  @Override
  public void requireListed(Frame frame) {
    FileName file = FileName.of(frame);
    if (frame.offset() > sizes.getOrDefault(file, 0L) - frame.bytes()) {
      throw new MalformedException("has a frame outside its files, in " + file);
    }
  }

  @Override
  public byte[] read(Frame frame) {
    FileName file = FileName.of(frame);
    stored = stored.length < frame.bytes() ? new byte[2 * frame.bytes()] : stored;
    content = content.length < frame.size() ? new byte[2 * frame.size()] : content;
    try {
      sourceOf(file).read(frame.offset(), ByteBuffer.wrap(stored, 0, frame.bytes()));
    } catch (IOException e) {
      throw file.unreadable(e);
    }
    if (Crc.of(stored, frame.bytes()) != frame.crc()
        || !Lz4Frames.get(stored, frame.bytes(), content, frame.size())) {
      throw new MalformedException(file, "is damaged in the frame at byte " + frame.offset(), null);
    }
    return content;
  }

  private SaveStore.Source sourceOf(FileName file) throws IOException {
    SaveStore.Source source = open.get(file);
    if (source == null) {
      if (open.size() == MAX_OPEN_FILES) {
        Iterator<SaveStore.Source> longestUnused = open.values().iterator();
        Closeables.closeQuietly(longestUnused.next());
        longestUnused.remove();
      }
      source = store.open(file.toString());
      open.put(file, source);
    }
    return source;
  }
}
