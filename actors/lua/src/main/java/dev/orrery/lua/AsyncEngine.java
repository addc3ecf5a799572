package dev.orrery.lua;

import dev.orrery.Model;
import dev.orrery.lua.internal.job.EngineDef;
import dev.orrery.lua.internal.mod.ResourceFolders;
import dev.orrery.lua.internal.script.ModSet;
import dev.orrery.lua.internal.script.ScriptDef;
import dev.orrery.lua.internal.script.ScriptHooks;
import java.io.OutputStream;
import java.nio.file.Path;

/**
 * Runs a model's Lua jobs. In each simulation it makes up to {@code orrery.lua.workers} workers,
 * which are actors with Lua states of their own, and gives each job to one that is idle.
 *
 * <p>First register what jobs may use. The engine starts with the first simulation of a model that
 * it is in, and from then on registering throws {@link IllegalStateException}.
 */
public final class AsyncEngine {
  private final EngineDef engine = new EngineDef();

  /** Creates an engine with no functions and no preloaded files. */
  public AsyncEngine() {}

  /**
   * Lets jobs, scripts and their commands call a Java function.
   *
   * @param name the global name, such as {@code height} or {@code terrain.height}. It must be free,
   *     and not in the tables {@code orrery}, {@code dim} or {@code world}.
   */
  public AsyncEngine function(String name, LuaFunction function) {
    engine.addFunction(name, function);
    return this;
  }

  /**
   * Makes each worker run a file before its first job. Jobs and commands see the globals that the
   * file sets. A source from {@link LuaSource#file} may {@code dofile} other files in its folder
   * and below.
   */
  public AsyncEngine preload(LuaSource source) {
    engine.addPreload(source.file);
    return this;
  }

  /** Sends the output of {@code print} to a stream, a whole line at a time, instead of the log. */
  public AsyncEngine printTo(OutputStream out) {
    engine.printTo(out);
    return this;
  }

  /**
   * Creates a script whose jobs this engine runs. If the script calls {@code orrery.declare}, it is
   * run now as far as that call, with no effect.
   *
   * @throws LuaException for a mistake in its syntax, or in its declaration
   */
  public LuaScript script(LuaSource source) {
    return new LuaScript(new ScriptDef(engine, source.file));
  }

  /**
   * Reads the mods in a folder, each of which is a folder with an {@code init.lua}. An engine takes
   * one such folder. Each mod is run now as far as its {@code orrery.declare}, with no effect.
   *
   * @throws IllegalArgumentException for what cannot be read, a mistake in a {@code mod.conf}, or
   *     dependencies that are missing or form a cycle
   * @throws LuaException for a mistake in the syntax of an {@code init.lua}, or in a declaration
   */
  public LuaMods mods(Path folder) {
    return new LuaMods(ModSet.read(engine, folder));
  }

  /**
   * Reads the mods that a program ships, as {@link #mods(Path)} does. The folder is named as for
   * {@link Class#getResource}, and may be in a jar.
   */
  public LuaMods mods(Class<?> owner, String folder) {
    return mods(ResourceFolders.find(owner, folder));
  }

  /** Lets a model's dimensions start {@link LuaJob}s. A model takes one engine. */
  public void addTo(Model.Builder model) {
    ScriptHooks.addEngine(engine, model);
  }
}
