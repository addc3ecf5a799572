package dev.orrery.persistence.internal.save;

import dev.orrery.internal.codec.SaveEncoder;
import dev.orrery.internal.format.Blob.Frame;
import dev.orrery.persistence.internal.pack.PackWriter;
import dev.orrery.persistence.internal.store.FileName;
import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/**
 * Puts pages into packs for one writer, and shares those that its last published save has. It uses
 * at least half of each older pack that it shares. So the packs of the kept saves take about twice
 * what those need, at most.
 */
final class PagePacker {
  private static final int SMALL_PACK_BYTES = 1 << 20;
  private static final int MAX_SMALL_PACKS = 64;

  private final PackWriter writer = new PackWriter();
  private SaveEncoder encoder = new SaveEncoder();
  private Map<FileName, Long> lastPacks = Map.of();

  /** What was made of the pages, and the packs that it needs. */
  record Packed(SaveEncoder.Encoded encoded, NavigableMap<FileName, Manifest.Use> files) {}

  void continueFrom(LoadedSave.Lineage loaded) {
    encoder = loaded.encoder();
    lastPacks = loaded.manifest().sizes();
  }

  /** Lets later saves share the packs of one that has been published. */
  void published(Map<FileName, Manifest.Use> files) {
    lastPacks = Manifest.sizesOf(files);
  }

  /** Says whether an older pack is still there, at that size. */
  interface Check {
    boolean isIntact(String file, long bytes) throws IOException;
  }

  Packed pack(
      Check check,
      PackWriter.Sink sink,
      long number,
      PackWriter.Turn turn,
      BiFunction<SaveEncoder, SaveEncoder.FrameSink, SaveEncoder.Encoded> encode)
      throws IOException {
    Set<FileName> shareable = new HashSet<>();
    for (Map.Entry<FileName, Long> pack : lastPacks.entrySet()) {
      if (check.isIntact(pack.getKey().toString(), pack.getValue())) {
        shareable.add(pack.getKey());
      }
    }
    PackWriter.Save packs = writer.new Save(sink, number, turn, shareable);
    SaveEncoder.Encoded encoded;
    Map<FileName, Long> usage;
    // Only once all is placed is it known which packs to leave. A second pass moves their pages.
    do {
      encoded = encode.apply(encoder, packs);
      usage =
          encoded.frames().stream()
              .collect(Collectors.groupingBy(FileName::of, Collectors.summingLong(Frame::bytes)));
    } while (shareable.removeAll(worthLeaving(usage)));
    encoder.keepIndexesOf(encoded);
    NavigableMap<FileName, Manifest.Use> files = new TreeMap<>();
    Map<FileName, Long> written = packs.finish();
    written.forEach((file, bytes) -> files.put(file, new Manifest.Use(bytes, 0)));
    usage.forEach(
        (file, used) -> {
          Long bytes = written.getOrDefault(file, lastPacks.get(file));
          files.put(file, new Manifest.Use(Objects.requireNonNull(bytes), used));
        });
    return new Packed(encoded, files);
  }

  /** The older packs that are mostly unused, and all small ones once there are many. */
  private Set<FileName> worthLeaving(Map<FileName, Long> usage) {
    Set<FileName> wasteful = new HashSet<>();
    Set<FileName> small = new HashSet<>();
    lastPacks.forEach(
        (file, bytes) -> {
          Long used = usage.get(file);
          if (used != null && 2 * used < bytes) {
            wasteful.add(file);
          } else if (used != null && bytes < SMALL_PACK_BYTES) {
            small.add(file);
          }
        });
    wasteful.addAll(small.size() > MAX_SMALL_PACKS ? small : Set.of());
    return wasteful;
  }
}
