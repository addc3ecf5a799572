package dev.orrery.lua;

import dev.orrery.Command;
import dev.orrery.World;
import dev.orrery.lua.internal.script.LuaCommandRunner;

/** Runs the command that one of the engine's scripts declares under that name. */
public record LuaCommand(String name, LuaValue data) implements Command<LuaValue> {
  @Override
  public LuaValue run(World world) {
    return LuaCommandRunner.run(world, this);
  }
}
