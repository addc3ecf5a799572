package dev.orrery.lua;

import dev.orrery.Box;
import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.Model;
import dev.orrery.SharedState;
import dev.orrery.lua.internal.script.ModSet;
import dev.orrery.lua.internal.script.ScriptDef;
import java.util.List;
import java.util.Map;

/**
 * Scripts that share dimensions, each with its own folder, Lua state and storage. They run in the
 * order of their dependencies. Read them with {@link AsyncEngine#mods}.
 *
 * <p>A world keeps its own copy of the mods' Lua files, in its saves too. Only {@link #reload} and
 * {@link #reloadChanged} replace that copy.
 */
public final class LuaMods {
  private final ModSet mods;

  LuaMods(ModSet mods) {
    this.mods = mods;
  }

  /** The mods' names, in the order in which they run. */
  public List<String> names() {
    return mods.names();
  }

  /**
   * Has a mod whose hook or generator fails switched off alone, with a {@link ModSwitchedOff}
   * event. Without this the failure is the dimension's. Call it before the mods are in a model.
   */
  public LuaMods switchOffOnFailure() {
    mods.switchOffOnFailure();
    return this;
  }

  /**
   * Builds a model from these mods alone. The model has the dimensions that they declare, or else
   * one named {@code world}. Their type is named {@code script}.
   */
  public Model model() {
    Model.Builder model = Model.builder().dimensionType(ScriptDef.TYPE, this::attachTo);
    (mods.dimensions().isEmpty() ? List.of("world") : mods.dimensions())
        .forEach(name -> model.dimension(name, ScriptDef.TYPE));
    return model.build();
  }

  /**
   * Adds the mods' hooks to a type of dimension, beside any hooks in Java. The model also gets the
   * engine, and the kinds, objectives and shared values that the mods declare.
   */
  public void attachTo(DimensionBuilder dimension) {
    mods.attach(dimension);
  }

  /**
   * Fills a zone by calling each running mod's {@code generate} function. Give this method to
   * {@link DimensionBuilder#onGenerate} for a type that the mods are attached to, or call it from
   * there.
   */
  public void generate(Dimension dimension, Box zone, long seed) {
    mods.generate(dimension, zone, seed);
  }

  /**
   * Reads a mod's folder now, and gives a command that replaces the mod with those files in all
   * dimensions, and switches it on. If they cannot be read, do not load or would change the model,
   * the command fails, and the mod stays as it was.
   */
  public Command<Void> reload(String mod) {
    return mods.reload(List.of(mod), false);
  }

  /**
   * Reads all mods' folders now, and gives a command that {@linkplain #reload reloads} each mod
   * whose files differ from the world's copy. If any does not load, none is replaced.
   */
  public Command<Void> reloadChanged() {
    return mods.reload(names(), true);
  }

  /**
   * A command that switches a mod off in all dimensions, until it is {@linkplain #reload reloaded}.
   */
  public Command<Void> switchOff(String mod) {
    return mods.switchOff(mod);
  }

  /** The mods that are switched off in a world, a view or a snapshot, each with the reason. */
  public Map<String, String> switchedOff(SharedState world) {
    return mods.switchedOff(world);
  }
}
