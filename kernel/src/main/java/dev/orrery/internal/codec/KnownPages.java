package dev.orrery.internal.codec;

import dev.orrery.internal.format.Blob;
import dev.orrery.internal.format.Blob.Frame;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Remembers where a store has which bytes.
 *
 * <p>A page that has been in a snapshot is never written to again, so its identity stands for its
 * content, and an unchanged one costs a save nothing. It is held weakly, so that this keeps no old
 * page alive. What is put together afresh for each save is known by its digest instead.
 */
final class KnownPages {
  private final Map<Object, Known> pages = new WeakHashMap<>();
  private final Map<String, Frame> digests = new HashMap<>();

  private record Known(int cells, Blob blob) {}

  /** Notes that an array's first cells were written to a blob, or read from one as they stand. */
  void note(Object page, int cells, Blob blob) {
    pages.put(page, new Known(cells, blob));
  }

  /** Notes the digest of a frame that was read. */
  void note(Frame frame, byte[] content) {
    digests.put(digestOf(content, frame.size()), frame);
  }

  @Nullable Blob find(Object page, int cells) {
    Known known = pages.get(page);
    return known == null || known.cells != cells ? null : known.blob;
  }

  /** The usable frame with this content, or else the one that {@code write} makes. */
  Frame frameOf(byte[] content, int size, Predicate<Frame> usable, Supplier<Frame> write) {
    return digests.compute(
        digestOf(content, size),
        (digest, known) -> known != null && usable.test(known) ? known : write.get());
  }

  void keepDigestsOf(Set<Frame> frames) {
    digests.values().retainAll(frames);
  }

  private static String digestOf(byte[] content, int size) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update(content, 0, size);
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new LinkageError("every JDK has SHA-256", e);
    }
  }
}
