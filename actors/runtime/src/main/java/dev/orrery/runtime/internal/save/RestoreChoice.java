package dev.orrery.runtime.internal.save;

import dev.orrery.persistence.internal.save.Catalog;
import dev.orrery.runtime.SaveSettings;
import java.util.Optional;
import java.util.OptionalLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The save that the settings ask for, and whether its journal is replayed. */
record RestoreChoice(long number, boolean replays) {
  private static final Logger LOG = LoggerFactory.getLogger(RestoreChoice.class);

  /** The choice, or nothing if the settings name no save and the store has none. */
  static Optional<RestoreChoice> of(SaveSettings settings, Catalog catalog) {
    Optional<Long> newest = catalog.newest();
    if (settings.restore().isEmpty()) {
      return newest.map(number -> new RestoreChoice(number, settings.replay().orElse(true)));
    }
    long wanted = settings.restore().getAsLong();
    if (isCarriedOut(settings, catalog)) {
      LOG.warn(
          "orrery.save.restore = {} has been carried out already, so the world goes on from its"
              + " newest save; to go back again, start once without the setting",
          wanted);
      return newest.map(number -> new RestoreChoice(number, true));
    }
    return Optional.of(
        new RestoreChoice(wanted, settings.replay().orElse(newest.equals(Optional.of(wanted)))));
  }

  /**
   * Whether the rewind that the setting asks for is done. Every save since the rewind names the
   * setting, for as long as that stays in place. It counts anew only to get past a damaged save
   * whose loss is accepted.
   */
  private static boolean isCarriedOut(SaveSettings settings, Catalog catalog) {
    if (catalog.lastRestoreSetting() != settings.restore().orElseThrow()) {
      return false;
    }
    long newest = catalog.newest().orElseThrow();
    return !settings.acceptLoss().equals(OptionalLong.of(newest)) || catalog.isIntact(newest);
  }
}
