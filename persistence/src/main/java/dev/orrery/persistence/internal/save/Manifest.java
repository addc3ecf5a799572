package dev.orrery.persistence.internal.save;

import dev.orrery.internal.codec.SaveEncoder.Section;
import dev.orrery.internal.format.Blob;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.persistence.internal.journal.EventFile;
import dev.orrery.persistence.internal.store.FileName;
import java.time.Instant;
import java.util.List;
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
    NavigableMap<FileName, Use> files,
    Notes notes)
    implements SaveInfo {
  /**
   * What a save says of its place among the others. Format 1 has none of it.
   *
   * @param interim whether it was made only for the journal's sake, or of a world that had not
   *     changed, so that it pushes out no other
   * @param parent the save that its world has grown from with no migration, or 0
   * @param restoreSetting the number that {@code orrery.save.restore} was set to, or 0
   * @param events the replayed events that listeners have yet to get
   */
  public record Notes(boolean interim, long parent, long restoreSetting, List<EventFile> events) {
    public static final Notes NONE = new Notes(false, 0, 0, List.of());
  }

  Manifest withoutJournal() {
    return new Manifest(
        number,
        time,
        tick,
        seed,
        modelVersion,
        dimensions,
        entities,
        false,
        sections,
        files,
        notes);
  }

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
