package dev.orrery.internal.codec;

import dev.orrery.internal.format.Blob;
import dev.orrery.internal.format.Blob.Frame;
import dev.orrery.internal.format.ByteSource;
import dev.orrery.internal.format.MalformedException;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.format.ValueReader;
import java.nio.ByteBuffer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads the pages of tables and layers, and the indexes that describe them.
 *
 * @param frames null for a journal or a message, whose pages are all in line
 * @param known notes what the next save can share, or is null if none follows
 */
record PageReader(SaveDecoder.@Nullable FrameSource frames, @Nullable KnownPages known) {
  static final PageReader IN_LINE = new PageReader(null, null);

  /** Reads a blob that holds one value. */
  @Nullable Object readIndex(Blob index) {
    return new ValueReader(open(index, known)).readLast();
  }

  /** Fills the first cells of an array. An array of objects gets plain values. */
  void read(@Nullable Object saved, Object array, int cells) {
    ByteSource bytes =
        saved instanceof byte[] inLine
            ? ByteSource.of(inLine)
            : open(Struct.as(Blob.class, saved, "a page"), null);
    if (array instanceof Object[] values) {
      ValueReader reader = new ValueReader(bytes);
      for (int cell = 0; cell < cells; cell++) {
        values[cell] = reader.read();
      }
      reader.finish();
    } else {
      bytes.readAllCells(array, cells);
    }
  }

  /** Lets the next save use a saved page again, for as long as the world has that version of it. */
  void noteUnchanged(@Nullable Object saved, Object version, int cells) {
    if (known != null && saved instanceof Blob blob) {
      known.note(version, cells, blob);
    }
  }

  /** The bytes of a blob. Finish with one before starting the next. */
  ByteSource open(Blob blob, @Nullable KnownPages digests) {
    if (frames == null) {
      throw new MalformedException("has a frame outside its files");
    }
    blob.frames().forEach(frames::requireListed);
    Function<Frame, ByteBuffer> read =
        frame -> {
          byte[] content = frames.read(frame);
          if (digests != null) {
            digests.note(frame, content);
          }
          return ByteBuffer.wrap(content, 0, frame.size());
        };
    return new ByteSource(blob.frames().stream().map(read).iterator(), blob.size());
  }
}
