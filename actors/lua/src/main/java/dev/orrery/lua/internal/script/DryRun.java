package dev.orrery.lua.internal.script;

import dev.orrery.lua.LuaException;
import dev.orrery.lua.internal.library.LuaLibrary;
import dev.orrery.lua.internal.sandbox.Dialect;
import dev.orrery.lua.internal.sandbox.Halt;
import java.util.Objects;

/** Runs a script with no world and no effect, as far as its declaration. */
final class DryRun {
  private static final String WHOSE_LIMITS =
      "; up to orrery.declare there is no simulation yet, so only system properties and"
          + " application.conf set that limit";

  private DryRun() {}

  static Declaration declarationOf(ScriptDef script, Dialect dialect) {
    LuaLibrary library = script.engine.silentLibrary();
    // Any use of the world ends the run: a declaration must come before that.
    try (ScriptInterpreter lua = new ScriptInterpreter(script, library, dialect, true)) {
      boolean declares = script.chunk.bytes().contains(".declare");
      try {
        lua.runWithNoWorld(declares ? "load" : "compile", script.chunk);
      } catch (LuaException e) {
        throw e.isTimeout() ? new LuaException(e.getMessage() + WHOSE_LIMITS, true, null) : e;
      } catch (Halt reached) {
        return Objects.requireNonNullElse(lua.loader.declared(), Declaration.NONE);
      }
      return Declaration.NONE;
    }
  }
}
