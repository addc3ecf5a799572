package dev.orrery.lua;

import dev.orrery.Model;
import dev.orrery.lua.internal.job.EngineDef;
import dev.orrery.lua.internal.script.ScriptDef;
import dev.orrery.lua.internal.script.ScriptHooks;
import java.io.OutputStream;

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

  /** Lets a model's dimensions start {@link LuaJob}s. A model takes one engine. */
  public void addTo(Model.Builder model) {
    ScriptHooks.addEngine(engine, model);
  }
}
