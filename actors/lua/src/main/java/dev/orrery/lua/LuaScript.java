package dev.orrery.lua;

import dev.orrery.DimensionBuilder;
import dev.orrery.Model;
import dev.orrery.lua.internal.script.ScriptDef;
import dev.orrery.lua.internal.script.ScriptHooks;

/**
 * A Lua file as the behaviour of dimensions. Each of them runs it in a Lua state of its own. Get
 * one from {@link AsyncEngine#script}.
 */
public final class LuaScript {
  private final ScriptDef script;

  LuaScript(ScriptDef script) {
    this.script = script;
  }

  /**
   * A model of this script alone. It has the dimensions that the script declares, or else one named
   * {@code world}. Their type is named {@code script}.
   */
  public Model model() {
    Model.Builder model = Model.builder().dimensionType(ScriptDef.TYPE, this::attachTo);
    script.dimensions().forEach(name -> model.dimension(name, ScriptDef.TYPE));
    return model.build();
  }

  /**
   * Adds its hooks to a type of dimension, beside any in Java. A type takes one script. The model
   * gets the engine, and the kinds, objectives and shared values that the script declares.
   */
  public void attachTo(DimensionBuilder dimension) {
    ScriptHooks.attach(script, dimension);
  }
}
