package dev.orrery.persistence.internal.pack;

import dev.orrery.persistence.internal.store.FileName;
import dev.orrery.persistence.internal.value.Blob;
import dev.orrery.persistence.internal.value.ByteSink;
import dev.orrery.persistence.internal.value.Frame;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Gives the parts of one save their frames: those that the store has, or new ones. */
public final class FrameAllocator {
  /** A page this small goes into its index, which is cheaper than a frame for it. */
  private static final int MAX_IN_LINE = 512;

  private final KnownPages known;
  private final PackWriter packs;
  private final Set<FileName> shareable;
  private final Set<Frame> used = new HashSet<>();
  private final List<Frame> frames = new ArrayList<>();
  private final ByteSink sink = new ByteSink(Frame.MAX_SIZE, this::addFrame);
  private boolean byDigest;

  /** Of the files of earlier saves, it uses only those that are {@code shareable}. */
  public FrameAllocator(KnownPages known, PackWriter packs, Set<FileName> shareable) {
    this.known = known;
    this.packs = packs;
    this.shareable = shareable;
  }

  /** The first cells of a frozen array, as bytes in line or a blob. */
  public Object page(Object array, int cells, Consumer<ByteSink> content) {
    Blob blob = known.find(array, cells);
    if (blob == null || !blob.frames().stream().allMatch(this::isUsable)) {
      fill(false, content);
      if (frames.isEmpty() && sink.size() <= MAX_IN_LINE) {
        return sink.toArray();
      }
      blob = finish();
      known.note(array, cells, blob);
    }
    return use(blob);
  }

  /** Bytes that may well be what an earlier save had. */
  public Blob index(Consumer<ByteSink> content) {
    fill(true, content);
    return use(finish());
  }

  /** Bytes that go into this save's own files in any case. */
  public Blob fresh(Consumer<ByteSink> content) {
    fill(false, content);
    return use(finish());
  }

  /** How many bytes of each file the parts so far use. */
  public Map<FileName, Long> usage() {
    return used.stream()
        .collect(Collectors.groupingBy(Frame::file, Collectors.summingLong(Frame::bytes)));
  }

  /** Forgets the digests that this save has no use for. */
  public void close() {
    known.keepDigestsOf(used);
  }

  private void fill(boolean digested, Consumer<ByteSink> content) {
    byDigest = digested;
    frames.clear();
    sink.clear();
    content.accept(sink);
  }

  private Blob finish() {
    addFrame(sink);
    return new Blob(List.copyOf(frames));
  }

  private void addFrame(ByteSink full) {
    Supplier<Frame> write = () -> packs.add(full.array(), full.size());
    frames.add(
        byDigest ? known.frameOf(full.array(), full.size(), this::isUsable, write) : write.get());
  }

  private boolean isUsable(Frame frame) {
    return packs.owns(frame.file()) || shareable.contains(frame.file());
  }

  private Blob use(Blob blob) {
    used.addAll(blob.frames());
    return blob;
  }
}
