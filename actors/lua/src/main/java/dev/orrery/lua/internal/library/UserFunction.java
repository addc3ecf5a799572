package dev.orrery.lua.internal.library;

import dev.orrery.lua.LuaFunction;
import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.sandbox.Sandbox;
import dev.orrery.lua.internal.value.JavaToLua;
import dev.orrery.lua.internal.value.LuaToJava;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lets Lua call a {@link LuaFunction} that a user has registered. */
record UserFunction(String name, LuaFunction function) implements Sandbox.HostFunction {
  private record Copies(UserFunction of, List<@Nullable Object> values)
      implements LuaFunction.Arguments {
    @Override
    public int count() {
      return values.size();
    }

    @Override
    public boolean isNil(int index) {
      return index >= values.size() || values.get(index) == null;
    }

    @Override
    @SuppressWarnings("unchecked") // Class.cast refuses the box of a primitive type.
    public <T> T get(int index, Class<T> type) {
      String name = of.argumentName(index);
      Object value = LuaToJava.convert(isNil(index) ? null : values.get(index), type, name);
      if (value == null) {
        throw new IllegalArgumentException(name + " is nil");
      }
      return (T) value;
    }
  }

  @Override
  public void run(HostCall call) throws Exception {
    Object result = function.call(new Copies(this, call.values(1, this::argumentName)));
    // The function may have taken any time, and charging checks the timeout.
    call.charge(1);
    call.push(JavaToLua.convert(result, "the result of " + name));
  }

  private String argumentName(int index) {
    return "argument " + (index + 1) + " of " + name;
  }
}
