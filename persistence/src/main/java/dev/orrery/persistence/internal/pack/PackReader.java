package dev.orrery.persistence.internal.pack;

import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.store.FileName;
import dev.orrery.persistence.internal.value.Blob;
import dev.orrery.persistence.internal.value.ByteSource;
import dev.orrery.persistence.internal.value.Crc;
import dev.orrery.persistence.internal.value.Frame;
import dev.orrery.persistence.internal.value.MalformedException;
import dev.orrery.persistence.internal.value.Struct;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads frames. It checks each against its CRC before any of it is trusted. */
public final class PackReader implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(PackReader.class);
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

  /** The bytes of a page: in line, or a blob. Finish with one blob before starting the next. */
  public ByteSource open(@Nullable Object page) {
    return open(page, (frame, bytes) -> {});
  }

  /** The bytes of a page, with a callback for each frame's content as it is read. */
  ByteSource open(@Nullable Object page, BiConsumer<Frame, byte[]> onRead) {
    if (page instanceof byte[] bytes) {
      return ByteSource.of(bytes);
    }
    Blob blob = Struct.as(Blob.class, page, "a page");
    blob.frames().forEach(this::requireListed);
    Iterator<Frame> frames = blob.frames().iterator();
    return new ByteSource(
        new Iterator<>() {
          @Override
          public boolean hasNext() {
            return frames.hasNext();
          }

          @Override
          public ByteBuffer next() {
            Frame frame = frames.next();
            read(frame);
            onRead.accept(frame, content);
            return ByteBuffer.wrap(content, 0, frame.size());
          }
        },
        blob.size());
  }

  /** Reads a blob for nothing but its checksums. */
  public void check(Blob blob) {
    blob.frames().forEach(this::requireListed);
    blob.frames().forEach(this::read);
  }

  @Override
  public void close() {
    open.values().forEach(PackReader::closeQuietly);
    open.clear();
  }

  private void requireListed(Frame frame) {
    if (frame.offset() > sizes.getOrDefault(frame.file(), 0L) - frame.bytes()) {
      throw new MalformedException("has a frame outside its files, in " + frame.file());
    }
  }

  private void read(Frame frame) {
    stored = stored.length < frame.bytes() ? new byte[2 * frame.bytes()] : stored;
    content = content.length < frame.size() ? new byte[2 * frame.size()] : content;
    try {
      sourceOf(frame.file()).read(frame.offset(), ByteBuffer.wrap(stored, 0, frame.bytes()));
    } catch (IOException e) {
      throw MalformedException.unreadable(frame.file(), e);
    }
    if (Crc.of(stored, frame.bytes()) != frame.crc()
        || !Lz4Frames.get(stored, frame.bytes(), content, frame.size())) {
      throw new MalformedException(
          frame.file(), "is damaged in the frame at byte " + frame.offset(), null);
    }
  }

  private SaveStore.Source sourceOf(FileName file) throws IOException {
    SaveStore.Source source = open.get(file);
    if (source == null) {
      if (open.size() == MAX_OPEN_FILES) {
        Iterator<SaveStore.Source> longestUnused = open.values().iterator();
        closeQuietly(longestUnused.next());
        longestUnused.remove();
      }
      source = store.open(file.toString());
      open.put(file, source);
    }
    return source;
  }

  private static void closeQuietly(SaveStore.Source source) {
    try {
      source.close();
    } catch (IOException e) {
      LOG.debug("a file that was only read did not close", e);
    }
  }
}
