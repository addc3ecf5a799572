package dev.orrery.lua;

import dev.orrery.Command;
import dev.orrery.World;
import dev.orrery.lua.internal.script.LuaCommandRunner;

/**
 * A command that runs the Lua function which one of the engine's scripts declares under {@code
 * name}, with {@code data} as its argument. A mod's command is named {@code mod:name}.
 */
public record LuaCommand(String name, LuaValue data) implements Command<LuaValue> {
  @Override
  public LuaValue run(World world) {
    return LuaCommandRunner.run(world, this);
  }
}
