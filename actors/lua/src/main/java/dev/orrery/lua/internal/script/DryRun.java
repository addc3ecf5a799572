package dev.orrery.lua.internal.script;

import dev.orrery.lua.internal.library.Library;
import dev.orrery.lua.internal.state.Dialect;
import dev.orrery.lua.internal.state.Halt;
import java.util.Objects;

/** Runs a script with no world and no effect, as far as its declaration. */
final class DryRun {
  private DryRun() {}

  static Declaration declarationOf(ScriptDef script, Dialect dialect) {
    Library library = script.engine.muteLibrary();
    // Any use of the world ends the run: a declaration must come before that.
    try (Interpreter lua = new Interpreter(script, library, dialect)) {
      boolean declares = script.chunk.bytes().contains("orrery.declare");
      try {
        lua.runWithNoWorld(declares ? "load" : "compile", script.chunk);
      } catch (Halt reached) {
        return Objects.requireNonNullElse(lua.loading.declared(), Declaration.NONE);
      }
      return Declaration.NONE;
    }
  }
}
