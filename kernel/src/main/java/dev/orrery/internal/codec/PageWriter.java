package dev.orrery.internal.codec;

import dev.orrery.internal.format.Blob;
import dev.orrery.internal.format.Blob.Frame;
import dev.orrery.internal.format.ByteSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Gives the parts of one save their frames: those that the store has, or new ones. */
final class PageWriter {
  /** A page this small goes into its index, which is cheaper than a frame for it. */
  private static final int MAX_IN_LINE = 512;

  /** The frames that the parts so far need. */
  final Set<Frame> used = new HashSet<>();

  private final KnownPages known;
  private final SaveEncoder.FrameSink packs;
  private final List<Frame> frames = new ArrayList<>();
  private final ByteSink sink = new ByteSink(Frame.MAX_SIZE, this::addFrame);
  private boolean byDigest;

  PageWriter(KnownPages known, SaveEncoder.FrameSink packs) {
    this.known = known;
    this.packs = packs;
  }

  /** The first cells of an array as bytes, for a tree or a message, which has its pages inside. */
  static byte[] inLine(Object version, Supplier<Object> array, int cells) {
    ByteSink bytes = new ByteSink();
    write(array.get(), cells, bytes);
    return bytes.toArray();
  }

  /** The first cells of a frozen array, as bytes in line or a blob. A known one is not read. */
  Object page(Object version, Supplier<Object> array, int cells) {
    Blob blob = known.find(version, cells);
    if (blob == null || !blob.frames().stream().allMatch(packs::isUsable)) {
      write(array.get(), cells, restart(false));
      if (frames.isEmpty() && sink.size() <= MAX_IN_LINE) {
        return sink.toArray();
      }
      blob = finish();
      known.note(version, cells, blob);
    }
    used.addAll(blob.frames());
    return blob;
  }

  /** Stores one value. Unless it is to be {@code fresh}, it shares the frames of an equal one. */
  Blob index(Object value, boolean fresh) {
    ValueEncoder.writerTo(restart(!fresh)).write(value);
    Blob blob = finish();
    used.addAll(blob.frames());
    return blob;
  }

  private static void write(Object array, int cells, ByteSink out) {
    if (array instanceof Object[] values) {
      Arrays.asList(values).subList(0, cells).forEach(ValueEncoder.writerTo(out)::write);
    } else {
      out.putCells(array, cells);
    }
  }

  private ByteSink restart(boolean digested) {
    byDigest = digested;
    frames.clear();
    sink.clear();
    return sink;
  }

  private Blob finish() {
    addFrame(sink);
    return new Blob(List.copyOf(frames));
  }

  private void addFrame(ByteSink full) {
    Supplier<Frame> write = () -> packs.add(full.array(), full.size());
    frames.add(
        byDigest ? known.frameOf(full.array(), full.size(), packs::isUsable, write) : write.get());
  }
}
