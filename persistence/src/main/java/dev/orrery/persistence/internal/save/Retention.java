package dev.orrery.persistence.internal.save;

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
import java.util.concurrent.ConcurrentSkipListSet;

/** Knows what a store holds, and which of it is no longer needed. */
final class Retention {
  private final KeepPolicy policy;

  /** Each save's manifest, unless that cannot be read. */
  private final NavigableMap<Long, Optional<Manifest>> saves = new TreeMap<>();

  /** Every file that may be in the store. */
  private final NavigableSet<FileName> files = new ConcurrentSkipListSet<>();

  Retention(Catalog catalog, KeepPolicy policy) {
    this.policy = policy;
    files.addAll(catalog.files.keySet());
    for (FileName file : files) {
      if (file.sort() == FileName.Sort.MANIFEST) {
        saves.put(file.number(), catalog.readable(file.number()));
      }
    }
  }

  boolean holds(Manifest save) {
    return Optional.of(save).equals(saves.get(save.number()));
  }

  /** Adds a file that may now be in the store. Any thread may call it. */
  void noteFile(FileName file) {
    files.add(file);
  }

  /** What may go once a new save is durable, in the order in which to delete it. */
  List<FileName> obsoleteAfter(Manifest newest) {
    NavigableMap<Long, Optional<Manifest>> all = new TreeMap<>(saves);
    all.put(newest.number(), Optional.of(newest));
    KeepPolicy.Kept kept =
        policy.apply(
            all,
            files.stream()
                .filter(file -> file.sort() == FileName.Sort.JOURNAL)
                .map(FileName::number)
                .toList());
    all.keySet().retainAll(kept.saves());
    Set<FileName> needed = new HashSet<>();
    newest.notes().events().forEach(file -> needed.add(file.name()));
    // An unreadable manifest may yet be mended, and may use any pack up to its own.
    long unknownUpTo = 0;
    for (Map.Entry<Long, Optional<Manifest>> save : all.entrySet()) {
      needed.add(FileName.manifest(save.getKey()));
      save.getValue().ifPresent(manifest -> needed.addAll(manifest.files().keySet()));
      unknownUpTo = save.getValue().isEmpty() ? save.getKey() : unknownUpTo;
    }
    List<FileName> obsolete = new ArrayList<>();
    for (FileName file : files) {
      boolean stays =
          switch (file.sort()) {
            case JOURNAL, ACKNOWLEDGED -> file.number() >= kept.journalFrom();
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
    saves.put(newest.number(), Optional.of(newest));
    files.add(FileName.manifest(newest.number()));
    for (FileName file : deleted) {
      files.remove(file);
      if (file.sort() == FileName.Sort.MANIFEST) {
        saves.remove(file.number());
      }
    }
  }
}
