package dev.orrery.lua.internal.script;

import dev.orrery.internal.base.Names;
import dev.orrery.lua.LuaValue;
import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.value.JavaValues;
import dev.orrery.lua.internal.value.Literal;
import org.jspecify.annotations.Nullable;

/** Copies a script's data into the world's values, and back. */
final class Data {
  private Data() {}

  static LuaValue at(HostCall call, int index) {
    return at(call, index, "data");
  }

  static LuaValue at(HostCall call, int index, String name) {
    return Literal.valueOf(call.value(index, name), name);
  }

  static @Nullable Object of(LuaValue value) {
    return Literal.read(value.literal());
  }

  static long idAt(HostCall call, int index) {
    return JavaValues.parseId(call.bytes(index, "the id"));
  }

  static String nameAt(HostCall call, int index) {
    return Names.check("message, timer, job or command", call.text(index, "the name"));
  }
}
