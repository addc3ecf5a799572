package dev.orrery.persistence.internal.save;

import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.internal.host.Happening;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.internal.decode.WorldDecoder;
import dev.orrery.persistence.internal.pack.KnownPages;
import dev.orrery.persistence.internal.pack.PackReader;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A save that has been loaded, and what it takes to go on from it. */
public final class Restored {
  public final Manifest manifest;
  public final Snapshot snapshot;
  public final Lineage lineage;
  private final Catalog catalog;
  private final WorldDecoder decoder;

  /** What lets the next save share the pages of this one. It keeps none of them alive. */
  public record Lineage(Manifest manifest, KnownPages pages) {}

  private Restored(Catalog catalog, Manifest manifest, PackReader packs, Model model) {
    this.catalog = catalog;
    this.manifest = manifest;
    KnownPages pages = new KnownPages();
    lineage = new Lineage(manifest, pages);
    decoder = new WorldDecoder((ModelDef) model, manifest.modelVersion(), packs, pages);
    snapshot = decoder.decode(manifest.sections(), manifest.tick(), manifest.seed());
  }

  /** Loads a save. If a file is at fault, the error offers the newest whole save before it. */
  public static Restored load(Catalog catalog, long number, Model model) {
    Objects.requireNonNull(model, "model");
    try {
      return catalog.read(
          number, (manifest, packs) -> new Restored(catalog, manifest, packs, model));
    } catch (SaveException e) {
      if (e.file().isEmpty()) {
        throw e;
      }
      Manifest earlier = wholeBefore(catalog, number);
      String offer =
          earlier == null
              ? "No earlier save is whole."
              : "The earlier %s is whole; to go back to it, set orrery.save.restore = %s%s"
                  .formatted(
                      earlier,
                      earlier.number(),
                      earlier.hasJournal() ? ", and orrery.save.replay = on for its journal" : "");
      throw new SaveException(e.getMessage() + ". " + offer, e.file().get(), earlier, e.getCause());
    }
  }

  /** The journal that goes on from it, if it has one. The caller must close that. */
  public Optional<Entries<Happening>> journal() {
    return manifest.hasJournal()
        ? Optional.of(catalog.journal(manifest.number(), decoder::happening))
        : Optional.empty();
  }

  private static @Nullable Manifest wholeBefore(Catalog catalog, long number) {
    for (long earlier : new TreeSet<>(catalog.numbers()).headSet(number, false).descendingSet()) {
      try {
        return catalog.verify(earlier);
      } catch (SaveException damagedToo) {
        LoggerFactory.getLogger(Restored.class).warn("{}", damagedToo.getMessage());
      }
    }
    return null;
  }
}
