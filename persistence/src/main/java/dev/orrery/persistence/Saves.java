package dev.orrery.persistence;

import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.persistence.internal.save.KeepPolicy;
import dev.orrery.persistence.internal.save.StoredSaves;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Reads and writes a store's saves on the caller's thread: for tools, and for an app with a {@link
 * dev.orrery.LocalSimulation}. Each method throws {@link SaveException} if it cannot do its work.
 *
 * <p>Reading takes no lock and changes nothing. The first {@link #write} locks the store until this
 * is closed. Only Orrery implements this.
 */
public interface Saves extends AutoCloseable {
  /**
   * The saves in a folder. Writing keeps the last 3, and a few older ones, as a simulation does.
   */
  static Saves in(Path folder) {
    return new StoredSaves(SaveStore.folder(folder), KeepPolicy.DEFAULT);
  }

  /** The saves in any store. Writing keeps the last {@code keep}. */
  static Saves in(SaveStore store, int keep) {
    return new StoredSaves(store, new KeepPolicy(keep, List.of()));
  }

  /** The numbers of the saves, damaged ones included, oldest first. */
  List<Long> numbers();

  /** The description of the save with that number, from its manifest. */
  SaveInfo info(long number);

  /**
   * Reads all of a save and of its journal, and checks every checksum, and that nothing
   * acknowledged is missing. It needs no model.
   */
  void verify(long number);

  /**
   * Writes all that a save holds as JSON Lines. It needs no model, and does not close the writer.
   */
  void export(long number, Writer out);

  /**
   * The newest save, with its journal replayed as by {@link #replay}, or nothing if there is no
   * save.
   */
  Optional<Snapshot> loadNewest(Model model);

  /** Loads the save with that number, without replaying its journal. */
  Snapshot load(Model model, long number);

  /**
   * Loads a save, and replays its journal up to the end of {@code lastTick}, with the host's
   * commands after that tick, or as far as the journal goes. The model's hooks run on this thread,
   * those of host state included.
   */
  Snapshot replay(Model model, long number, long lastTick);

  /** Saves a snapshot. Pages that this object has written or loaded before are not rewritten. */
  SaveInfo write(Snapshot snapshot);

  /** Unlocks the store. */
  @Override
  void close();
}
