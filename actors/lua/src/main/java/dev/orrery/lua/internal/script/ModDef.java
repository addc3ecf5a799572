package dev.orrery.lua.internal.script;

import dev.orrery.SharedState;
import dev.orrery.internal.base.Names;
import dev.orrery.lua.internal.job.EngineDef;
import dev.orrery.lua.internal.library.ScriptFolder;
import dev.orrery.lua.internal.library.ScriptFolder.Source;
import dev.orrery.lua.internal.mod.ModConf;
import dev.orrery.lua.internal.mod.ModFiles;
import dev.orrery.lua.internal.mod.ModFolders;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One mod as a part of a model. It has a lock because any thread of any of the model's worlds may
 * ask for a version.
 */
final class ModDef {
  private static final int MAX_CACHED_VERSIONS = 8;

  final String name;

  /** The files as they were when the model was built, which a new world starts with. */
  final ModState initial;

  /** The script of those files, whose declaration is the model's. */
  final ScriptDef declared;

  private final EngineDef engine;
  private final Path folder;
  private final List<String> order;
  private final Map<Version, ScriptDef> versions = new LinkedHashMap<>(16, 0.75f, true);

  private record Version(String digest, long generation) {}

  ModDef(EngineDef engine, ModConf conf, List<String> order) {
    this.engine = engine;
    this.order = order;
    name = conf.name();
    folder = conf.folder();
    initial = new ModState(ModFiles.read(conf), 0, "");
    declared = scriptOf(initial);
  }

  /** The world's copy. It has none only until the first start with this mod has ended. */
  ModState stateIn(SharedState world) {
    return world.storage(ModState.STORAGE).getOrDefault(name, initial);
  }

  synchronized ScriptDef scriptOf(ModState state) {
    ScriptDef script =
        versions.computeIfAbsent(
            new Version(state.files().digest(), state.generation()),
            unused -> newScript(state.files(), state.generation()));
    if (versions.size() > MAX_CACHED_VERSIONS) {
      versions.remove(versions.keySet().iterator().next());
    }
    return script;
  }

  /** The version that a world runs. It throws if the mod is switched off there. */
  ScriptDef requireOn(SharedState world) {
    ModState state = stateIn(world);
    if (!state.isOn()) {
      throw new IllegalStateException(this + " is switched off: " + state.offBecause());
    }
    return scriptOf(state);
  }

  /** Undoes {@link ScriptDef#qualified}. */
  String unqualified(String qualified) {
    return qualified.substring(name.length() + 1);
  }

  /** Reads the folder again. It throws unless the files compile, and fit the model as it is. */
  ModFiles readAgain() {
    ModConf conf = ModConf.read(folder);
    if (!conf.name().equals(name)) {
      throw needsRestart("its name is now " + Names.quote(conf.name()));
    }
    for (String needed : ModFolders.dependenciesOf(conf, order)) {
      if (order.indexOf(needed) >= order.indexOf(name)) {
        throw needsRestart(
            "it now depends on " + Names.quote(needed) + ", which does not run before it");
      }
    }
    ModFiles files = ModFiles.read(conf);
    ScriptDef script = newScript(files, 0);
    script.compile(files.chunks());
    if (!script.declaration().hasSameModelAs(declared.declaration())) {
      throw needsRestart("it declares other kinds, ends, shared values, objectives or dimensions");
    }
    return files;
  }

  @Override
  public String toString() {
    return "mod " + Names.quote(name);
  }

  private ScriptDef newScript(ModFiles files, long generation) {
    Source init = new Source(files.get(ModFiles.INIT), ScriptFolder.of(files, order));
    return new ScriptDef(engine, init, name, generation);
  }

  private static IllegalArgumentException needsRestart(String why) {
    return new IllegalArgumentException(why + ", and such a change of the model needs a restart");
  }
}
