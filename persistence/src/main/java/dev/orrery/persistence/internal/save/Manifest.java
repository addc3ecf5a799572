package dev.orrery.persistence.internal.save;

import dev.orrery.persistence.SaveInfo;
import dev.orrery.persistence.internal.encode.Section;
import dev.orrery.persistence.internal.store.FileName;
import dev.orrery.persistence.internal.value.Blob;
import java.time.Instant;
import java.util.Map;
import java.util.NavigableMap;
import java.util.stream.Collectors;

/** What a save is, and where its parts are. */
public record Manifest(
    long number,
    Instant time,
    long tick,
    long seed,
    int modelVersion,
    int dimensions,
    long entities,
    boolean hasJournal,
    Map<Section, Blob> sections,
    NavigableMap<FileName, Use> files)
    implements SaveInfo {
  /** A pack's size, and how much of it the save uses. */
  public record Use(long bytes, long used) {}

  @Override
  public long bytes() {
    return files.values().stream().mapToLong(Use::used).sum();
  }

  @Override
  public long bytesWritten() {
    return files.entrySet().stream()
        .filter(file -> file.getKey().number() == number)
        .mapToLong(file -> file.getValue().bytes)
        .sum();
  }

  Map<FileName, Long> sizes() {
    return sizesOf(files);
  }

  static Map<FileName, Long> sizesOf(Map<FileName, Use> files) {
    return files.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, file -> file.getValue().bytes));
  }

  @Override
  public String toString() {
    return "save " + number + " (tick " + tick + ")";
  }
}
