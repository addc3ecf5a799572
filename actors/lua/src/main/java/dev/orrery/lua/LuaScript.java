package dev.orrery.lua;

import dev.orrery.DimensionBuilder;
import dev.orrery.Model;
import dev.orrery.lua.internal.script.ScriptDef;
import dev.orrery.lua.internal.script.ScriptHooks;

/**
 * A Lua file that defines the behaviour of dimensions. Each dimension runs the file in a Lua state
 * of its own. Create a script with {@link AsyncEngine#script}.
 */
public final class LuaScript {
  private final ScriptDef script;

  LuaScript(ScriptDef script) {
    this.script = script;
  }

  /**
   * Builds a model from this script alone. The model has the dimensions that the script declares,
   * or else one named {@code world}. Their type is named {@code script}.
   */
  public Model model() {
    Model.Builder model = Model.builder().dimensionType(ScriptDef.TYPE, this::attachTo);
    script.dimensions().forEach(name -> model.dimension(name, ScriptDef.TYPE));
    return model.build();
  }

  /**
   * Adds this script's hooks to a type of dimension, beside any hooks in Java. A type takes one
   * script. The model also gets the engine, and the kinds, objectives and shared values that the
   * script declares.
   */
  public void attachTo(DimensionBuilder dimension) {
    ScriptHooks.attach(script, dimension);
  }
}
