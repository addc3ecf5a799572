package dev.orrery.persistence.internal.save;

import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.internal.store.FileName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Knows what a store holds, and which of it is no longer needed. */
final class Retention {
  private final int keep;

  /** Each save's manifest, unless that cannot be read. */
  private final NavigableMap<Long, Optional<Manifest>> saves = new TreeMap<>();

  /** Every file that may be in the store. */
  private final NavigableSet<FileName> files = new TreeSet<>();

  Retention(Catalog catalog, int keep) {
    this.keep = keep;
    files.addAll(catalog.files.keySet());
    for (FileName file : files) {
      if (file.sort() == FileName.Sort.MANIFEST) {
        saves.put(file.number(), manifestOf(catalog, file.number()));
      }
    }
  }

  boolean holds(Manifest save) {
    return Optional.of(save).equals(saves.get(save.number()));
  }

  void noteFile(FileName file) {
    files.add(file);
  }

  /** What may go once a new save is durable, in the order in which to delete it. */
  List<FileName> obsoleteAfter(Manifest newest) {
    NavigableMap<Long, Optional<Manifest>> kept = keptWith(newest);
    Set<FileName> needed = new HashSet<>();
    // An unreadable manifest may yet be mended, and may use any pack up to its own.
    long unknownUpTo = 0;
    for (Map.Entry<Long, Optional<Manifest>> save : kept.entrySet()) {
      needed.add(FileName.manifest(save.getKey()));
      save.getValue().ifPresent(manifest -> needed.addAll(manifest.files().keySet()));
      unknownUpTo = save.getValue().isEmpty() ? save.getKey() : unknownUpTo;
    }
    List<FileName> obsolete = new ArrayList<>();
    for (FileName file : files) {
      boolean stays =
          switch (file.sort()) {
            case JOURNAL -> file.number() >= kept.firstKey();
            case PACK -> needed.contains(file) || file.number() <= unknownUpTo;
            default -> needed.contains(file);
          };
      if (!stays) {
        obsolete.add(file);
      }
    }
    return obsolete;
  }

  void published(Manifest newest, List<FileName> deleted) {
    NavigableMap<Long, Optional<Manifest>> kept = keptWith(newest);
    saves.clear();
    saves.putAll(kept);
    files.add(FileName.manifest(newest.number()));
    deleted.forEach(files::remove);
  }

  private NavigableMap<Long, Optional<Manifest>> keptWith(Manifest newest) {
    NavigableMap<Long, Optional<Manifest>> kept = new TreeMap<>(saves);
    kept.put(newest.number(), Optional.of(newest));
    while (kept.size() > keep) {
      kept.pollFirstEntry();
    }
    return kept;
  }

  private static Optional<Manifest> manifestOf(Catalog catalog, long number) {
    try {
      return Optional.of(catalog.manifest(number));
    } catch (SaveException unreadable) {
      return Optional.empty();
    }
  }
}
