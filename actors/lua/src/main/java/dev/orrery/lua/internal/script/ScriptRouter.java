package dev.orrery.lua.internal.script;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Outcome;
import dev.orrery.lua.LuaCommand;
import dev.orrery.lua.LuaRequest;
import dev.orrery.lua.LuaValue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes a hook to the Lua code of a dimension, which is one script or several mods. */
interface ScriptRouter {
  void start(Dimension dimension);

  void stop(Dimension dimension);

  /** Calls the functions for a hook, until one gives a result, and returns that. */
  @Nullable Object hook(Dimension dimension, String key, @Nullable Object... arguments);

  /** Takes a timer of an entity, or with null of the dimension. */
  void timer(Dimension dimension, @Nullable Entity entity, LuaTimer timer);

  void message(Dimension dimension, String hookType, String name, @Nullable Object... arguments);

  LuaValue request(
      Dimension dimension, String hookType, @Nullable Entity entity, LuaRequest request);

  void commandEnded(Dimension dimension, LuaCommand command, Outcome<LuaValue> outcome);

  /** Takes each hook to a dimension's one script. */
  record ToScript(Function<Dimension, ScriptAttachment> script) implements ScriptRouter {
    @Override
    public void start(Dimension dimension) {
      script.apply(dimension).start(dimension);
    }

    @Override
    public void stop(Dimension dimension) {
      script.apply(dimension).stop(dimension);
    }

    @Override
    public @Nullable Object hook(Dimension dimension, String key, @Nullable Object... arguments) {
      return script.apply(dimension).hook(dimension, key, arguments);
    }

    @Override
    public void timer(Dimension dimension, @Nullable Entity entity, LuaTimer timer) {
      script.apply(dimension).timer(dimension, entity, timer.name(), timer.data());
    }

    @Override
    public void message(
        Dimension dimension, String hookType, String name, @Nullable Object... arguments) {
      script.apply(dimension).message(dimension, hookType, name, arguments);
    }

    @Override
    public LuaValue request(
        Dimension dimension, String hookType, @Nullable Entity entity, LuaRequest request) {
      return script.apply(dimension).request(dimension, hookType, entity, request);
    }

    @Override
    public void commandEnded(Dimension dimension, LuaCommand command, Outcome<LuaValue> outcome) {
      script.apply(dimension).commandEnded(dimension, command.name(), command.data(), outcome);
    }
  }
}
