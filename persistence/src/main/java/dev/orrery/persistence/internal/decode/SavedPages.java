package dev.orrery.persistence.internal.decode;

import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.pack.KnownPages;
import dev.orrery.persistence.internal.pack.PackReader;
import dev.orrery.persistence.internal.value.Blob;
import dev.orrery.persistence.internal.value.ByteSource;
import dev.orrery.persistence.internal.value.ValueReader;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the pages of tables and layers. It keeps the decoders free of bytes and files. */
public final class SavedPages {
  private final PackReader packs;
  private final KnownPages known;

  SavedPages(PackReader packs, KnownPages known) {
    this.packs = packs;
    this.known = known;
  }

  /** For a reader that no save follows. */
  public SavedPages(PackReader packs) {
    this(packs, new KnownPages());
  }

  /** For a journal or a message, whose pages are all in line. */
  static SavedPages inLine() {
    return new SavedPages(new PackReader(SaveStore.inMemory(), Map.of()));
  }

  /**
   * Whether a saved page is apart from the value that names it, so that neither points into the
   * other.
   */
  static boolean isApart(@Nullable Object saved) {
    return saved instanceof Blob;
  }

  /** Fills the first cells of an array. An array of objects gets plain values. */
  void read(@Nullable Object saved, Object array, int cells) {
    ByteSource bytes = packs.open(saved);
    if (array instanceof Object[] values) {
      ValueReader reader = new ValueReader(bytes);
      for (int cell = 0; cell < cells; cell++) {
        values[cell] = reader.read();
      }
      reader.finish();
    } else {
      bytes.readAllCells(array, cells);
    }
  }

  /** Lets the next save use a saved page again, for as long as the world has that very array. */
  void noteUnchanged(@Nullable Object saved, Object array, int cells) {
    if (saved instanceof Blob blob) {
      known.note(array, cells, blob);
    }
  }
}
