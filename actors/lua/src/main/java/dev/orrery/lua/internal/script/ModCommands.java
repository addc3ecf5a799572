package dev.orrery.lua.internal.script;

import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.SharedState;
import dev.orrery.ValueList;
import dev.orrery.World;
import dev.orrery.internal.base.Names;
import dev.orrery.lua.LuaException;
import dev.orrery.lua.ModReloaded;
import dev.orrery.lua.ModSwitchedOff;
import dev.orrery.lua.internal.mod.ModFiles;
import java.util.List;
import org.slf4j.event.Level;

/**
 * The commands that change a world's {@link ModState}s. Journals hold the names of these records
 * and their components.
 */
@SuppressWarnings("NullAway") // Null is the only Void.
final class ModCommands {
  static final List<Class<?>> ALL =
      List.of(
          InstallMods.class,
          ReloadMods.class,
          RestartMod.class,
          RefuseReload.class,
          SwitchOffMod.class);

  private ModCommands() {}

  /** Gives the world its copy of each mod that it has none of. */
  record InstallMods() implements Command<Void> {
    @Override
    public Void run(World world) {
      for (ModDef mod : ModSet.in(world).all()) {
        world.storage(ModState.STORAGE).putIfAbsent(mod.name, mod.initial);
      }
      return null;
    }
  }

  /**
   * Replaces mods in all dimensions. It holds the files, so a replay and other nodes need no disk.
   */
  record ReloadMods(ValueList<ModFiles> versions, boolean onlyIfChanged) implements Command<Void> {
    @Override
    public Void run(World world) {
      ModSet mods = ModSet.in(world);
      List<String> dimensions =
          world.dimensionNames().stream().filter(name -> mods.areIn(world, name)).toList();
      List<ModFiles> wanted =
          versions.stream()
              .filter(
                  files ->
                      !onlyIfChanged
                          || !files.equals(mods.named(files.name()).stateIn(world).files()))
              .toList();
      for (ModFiles files : wanted) {
        long generation = mods.named(files.name()).stateIn(world).generation() + 1;
        world.storage(ModState.STORAGE).put(files.name(), new ModState(files, generation, ""));
        dimensions.forEach(dimension -> world.run(new RestartMod(dimension, files.name())));
        world.emit(new ModReloaded(files.name()));
      }
      wanted.forEach(files -> log(world, Level.INFO, files.name(), "has been reloaded"));
      return null;
    }
  }

  /** The part of a reload in one dimension. */
  record RestartMod(String dimension, String mod) implements Command.InDimension<Void> {
    @Override
    public Void runIn(Dimension here) {
      ModSet mods = ModSet.in(here);
      try {
        ModAttachment.of(mods, mods.named(mod), here).reload(here);
      } catch (LuaException e) {
        throw refusal(here, mod, "in dimension " + Names.quote(dimension) + ", " + e.getMessage());
      }
      return null;
    }
  }

  /** Fails, so that the host hears of every mistake in a reload in the same way. */
  record RefuseReload(String mod, String reason) implements Command<Void> {
    @Override
    public Void run(World world) {
      throw refusal(world, mod, reason);
    }
  }

  /** Switches a mod off, unless it is off, or has been reloaded since that generation failed. */
  record SwitchOffMod(String mod, long generation, String reason) implements Command<Void> {
    /** Stands for whichever version is running. */
    static final long ANY = -1;

    @Override
    public Void run(World world) {
      ModState state = ModSet.in(world).named(mod).stateIn(world);
      if (state.isOn() && (generation == ANY || generation == state.generation())) {
        world
            .storage(ModState.STORAGE)
            .put(mod, new ModState(state.files(), state.generation(), reason));
        world.emit(new ModSwitchedOff(mod, reason));
        log(world, generation == ANY ? Level.WARN : Level.ERROR, mod, "is switched off: " + reason);
      }
      return null;
    }
  }

  private static IllegalArgumentException refusal(SharedState world, String mod, String reason) {
    String text = "cannot be reloaded, and stays as it was: " + reason;
    log(world, Level.WARN, mod, text);
    return new IllegalArgumentException("mod " + Names.quote(mod) + " " + text);
  }

  private static void log(SharedState world, Level level, String mod, String text) {
    ModSet.serviceOf(world).library.output.log(level, "mod " + Names.quote(mod) + " " + text);
  }
}
