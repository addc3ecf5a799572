package dev.orrery.lua.internal.library;

import dev.orrery.lua.LuaFunction;
import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.sandbox.HostFunction;
import dev.orrery.lua.internal.value.JavaValues;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lets Lua call a user's Java function. */
record UserFunction(String name, LuaFunction function) implements HostFunction {
  @Override
  public void run(HostCall call) throws Exception {
    List<@Nullable Object> values = call.values(1, this::nameOf);
    Object result =
        function.call(
            new LuaFunction.Arguments() {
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
                Object value =
                    JavaValues.toJava(isNil(index) ? null : values.get(index), type, nameOf(index));
                if (value == null) {
                  throw new IllegalArgumentException(nameOf(index) + " is nil");
                }
                return (T) value;
              }
            });
    // It may have taken any time.
    call.charge(1);
    call.push(JavaValues.toLua(result, "the result of " + name));
  }

  private String nameOf(int index) {
    return "argument " + (index + 1) + " of " + name;
  }
}
