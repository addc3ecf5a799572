package dev.orrery.persistence.internal.save;

import dev.orrery.internal.codec.SaveDecoder;
import dev.orrery.internal.codec.SaveDecoder.MismatchException;
import dev.orrery.internal.format.MalformedException;
import dev.orrery.internal.format.Struct;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.journal.EventFile;
import dev.orrery.persistence.internal.journal.JournalReader;
import dev.orrery.persistence.internal.pack.PackReader;
import dev.orrery.persistence.internal.store.FileName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** The files of a store as they were at one moment, and the way to read the saves among them. */
public final class Catalog {
  final SaveStore store;
  final NavigableMap<FileName, Long> files = new TreeMap<>();

  public Catalog(SaveStore store) {
    this.store = store;
    try {
      store
          .files()
          .forEach((name, size) -> FileName.parse(name).ifPresent(file -> files.put(file, size)));
    } catch (IOException e) {
      throw new SaveException("cannot read the saves in " + store + ": " + e, e);
    }
  }

  /** The numbers of the saves, oldest first. The last may be one that has lost its manifest. */
  public NavigableSet<Long> numbers() {
    NavigableSet<Long> numbers = new TreeSet<>();
    files.keySet().stream()
        .filter(file -> file.sort() == FileName.Sort.MANIFEST)
        .forEach(file -> numbers.add(file.number()));
    long newest = numbers.isEmpty() ? 0 : numbers.last();
    files.keySet().stream()
        .filter(
            file ->
                file.number() > newest
                    && (file.sort() == FileName.Sort.PACK || provesASave(file, newest)))
        .map(FileName::number)
        .max(Comparator.naturalOrder())
        .ifPresent(numbers::add);
    return numbers;
  }

  /** The number of the newest save, if there is any. */
  public Optional<Long> newest() {
    return Optional.ofNullable(numbers().pollLast());
  }

  /** A save's manifest, which says that it has a journal only while that is kept. */
  public Manifest manifest(long number) {
    return asKept(manifestAsWritten(number));
  }

  Manifest manifestAsWritten(long number) {
    return reading(number, () -> readManifest(number));
  }

  Manifest asKept(Manifest written) {
    return written.hasJournal() && isBeforeTheJournal(written.number())
        ? written.withoutJournal()
        : written;
  }

  /** The journal is kept only from the last few saves on, but in format 1 from all. */
  private boolean isBeforeTheJournal(long number) {
    FileName first = files.ceilingKey(FileName.journal(0));
    return first != null
        && first.sort() == FileName.Sort.JOURNAL
        && first.number() > number
        && files.keySet().stream().anyMatch(file -> file.sort() == FileName.Sort.ACKNOWLEDGED)
        && number < newest().orElse(0L);
  }

  /** The newest manifest that can be read. */
  public Optional<Manifest> newestReadable() {
    return numbers().descendingSet().stream().flatMap(save -> readable(save).stream()).findFirst();
  }

  /** The {@code orrery.save.restore} of the run that made the newest save, or 0. */
  public long lastRestoreSetting() {
    for (long number : numbers().descendingSet()) {
      Optional<Long> setting =
          readable(number)
              .map(save -> save.notes().restoreSetting())
              .or(() -> JournalReader.restoreSettingOf(store, files, number));
      if (setting.isPresent()) {
        return setting.get();
      }
    }
    return 0;
  }

  /** Whether every frame of a save can be read. */
  public boolean isIntact(long number) {
    try {
      verify(number);
      return true;
    } catch (SaveException damaged) {
      return false;
    }
  }

  Optional<Manifest> readable(long number) {
    try {
      return Optional.of(manifest(number));
    } catch (SaveException unreadable) {
      return Optional.empty();
    }
  }

  /**
   * The files of replayed events that a save lists, which are checked. An older save's may be gone,
   * once listeners have had them.
   */
  public List<EventFile> eventsOf(Manifest save) {
    List<EventFile> kept =
        save.notes().events().stream()
            .filter(file -> files.containsKey(file.name()) || save.number() == newest().orElse(0L))
            .toList();
    try {
      for (EventFile file : kept) {
        reading(
            save.number(),
            file::name,
            () -> {
              file.read(store, event -> {});
              return true;
            });
      }
    } catch (SaveException damage) {
      throw withRemedy(damage, save.number());
    }
    return kept;
  }

  /** Adds to the error for a damaged journal what can be done about it. */
  static SaveException withRemedy(SaveException damage, long save) {
    return new SaveException(
        "%s. Put that file back from a copy, or set orrery.save.accept-loss = %s to go on with what is whole and lose the rest"
            .formatted(damage.getMessage(), save),
        damage.file().orElse(null),
        null,
        damage.getCause());
  }

  /** Reads a save, once its files are known to have the right sizes. */
  public <T> T read(long number, BiFunction<Manifest, SaveDecoder, T> reader) {
    return read(manifest(number), reader);
  }

  <T> T read(Manifest manifest, BiFunction<Manifest, SaveDecoder, T> reader) {
    return reading(
        manifest.number(),
        () -> {
          manifest.sizes().forEach(this::requireSize);
          try (PackReader packs = new PackReader(store, manifest.sizes())) {
            return reader.apply(manifest, new SaveDecoder(manifest.sections(), packs));
          }
        });
  }

  /** Checks every frame of a save. */
  public Manifest verify(long number) {
    return read(
        number,
        (manifest, decoder) -> {
          decoder.verify();
          return manifest;
        });
  }

  /** The entries that follow a save, each made into something by {@code entryOf}. */
  public <T> JournalCursor<T> journal(long number, Function<Struct, T> entryOf) {
    return new JournalCursor<>(
        this, number, new JournalReader(store, files, number, newest().orElse(0L)), entryOf);
  }

  /** Reads the whole journal of a save, and gives the number of its last file. */
  long verifyJournal(long number) {
    try (JournalCursor<Struct> journal = journal(number, entry -> entry)) {
      journal.forEachRemaining(entry -> {});
      return journal.lastSegment();
    }
  }

  private <T> T reading(long number, Supplier<T> work) {
    return reading(number, () -> FileName.manifest(number), work);
  }

  /** Turns whatever goes wrong into an error that names the save, and a file if one is at fault. */
  <T> T reading(long number, Supplier<FileName> suspect, Supplier<T> work) {
    String save = "save " + number + " in " + store;
    try {
      return work.get();
    } catch (SaveException | UncheckedIOException e) {
      throw e;
    } catch (MismatchException e) {
      throw new SaveException(save + " does not fit the model: " + e.getMessage(), e.getCause());
    } catch (ManifestJson.Newer e) {
      throw new SaveException(
          save + " cannot be opened: " + suspect.get() + " " + e.getMessage(), null);
    } catch (RuntimeException | StackOverflowError e) {
      String file =
          e instanceof MalformedException malformed && malformed.file != null
              ? malformed.file
              : suspect.get().toString();
      String problem =
          e instanceof MalformedException
              ? e.getMessage()
              : "leads to parts that make no sense: " + e;
      throw new SaveException(save + " cannot be read: " + file + " " + problem, file, null, e);
    }
  }

  /** Whether a file is of a journal that shows a later save than the newest to have been made. */
  private boolean provesASave(FileName file, long newest) {
    if (file.sort() != FileName.Sort.JOURNAL) {
      return false;
    }
    if (newest == 0) {
      // A start whose first save fails still runs its stop hooks, which are never acknowledged.
      Long acknowledged = files.get(FileName.acknowledged(file.number()));
      return acknowledged != null
          ? acknowledged > 0
          : reading(file.number(), () -> file, () -> JournalReader.hasEntries(store, files, file));
    }
    try {
      return JournalReader.provesItsSave(store, files, file);
    } catch (MalformedException forTheReplayToReport) {
      return false;
    }
  }

  private Manifest readManifest(long number) {
    FileName file = FileName.manifest(number);
    Long size = files.get(file);
    if (size == null && !numbers().contains(number)) {
      throw new SaveException(
          "there is no save %s in %s; %s"
              .formatted(
                  number, store, numbers().isEmpty() ? "it has none" : "it has " + numbers()),
          null);
    }
    if (size == null || size > ManifestJson.MAX_BYTES) {
      throw new MalformedException(
          size == null
              ? "is missing"
              : "is oversized, at %s bytes, which is larger than %s MiB"
                  .formatted(size, ManifestJson.MAX_BYTES >> 20));
    }

    Manifest manifest = ManifestJson.read(file.read(store, 0, size.intValue()).array());
    if (manifest.number() != number) {
      throw new MalformedException("is the manifest of save " + manifest.number());
    }
    return manifest;
  }

  private void requireSize(FileName file, long wanted) {
    Long size = files.get(file);
    if (size == null) {
      throw new MalformedException(file, "is missing", null);
    }
    if (size != wanted) {
      throw new MalformedException(
          file,
          "is %s: it has %s bytes, and not %s"
              .formatted(size < wanted ? "cut short" : "oversized", size, wanted),
          null);
    }
  }
}
