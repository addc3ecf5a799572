package dev.orrery.lua.internal.script;

import dev.orrery.Storage;
import dev.orrery.lua.internal.mod.ModFiles;

/**
 * What a world holds of one mod. The files are state, so that a replay, a restore and every node
 * run the same code whatever is on their disks. Saves hold the names of this record and its
 * components.
 *
 * @param generation how often the mod has been reloaded
 * @param offBecause why the mod is switched off, or an empty string while it runs
 */
record ModState(ModFiles files, long generation, String offBecause) {
  /** By the mod's name. */
  static final Storage<ModState> STORAGE = Storage.of("orrery.mods", ModState.class);

  boolean isOn() {
    return offBecause.isEmpty();
  }
}
