package dev.orrery.lua.internal.script;

import dev.orrery.Storage;
import dev.orrery.internal.base.Names;
import dev.orrery.lua.LuaValue;
import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.sandbox.Sandbox;
import dev.orrery.lua.internal.value.Literal;
import dev.orrery.lua.internal.value.LuaStrings;
import dev.orrery.lua.internal.value.LuaTable;
import dev.orrery.lua.internal.value.ValuePath;
import java.util.Map;
import java.util.Objects;

/**
 * The host functions of {@code storage.lua}. Each entry of Lua's table {@code storage} is one value
 * in a {@link Storage} of the dimension.
 */
final class StorageFunctions {
  private final ScriptContext context;

  /** Whether Lua has entries that may differ from the world's. */
  boolean touched;

  StorageFunctions(ScriptContext context) {
    this.context = context;
  }

  void register(Sandbox lua) {
    lua.define(
        "fetch",
        call -> {
          LuaValue value = entries().getOrDefault(keyAt(call), LuaValue.NIL);
          touched = true;
          call.push(Literal.read(value));
        });
    lua.define(
        "claim",
        call -> {
          // Check the key now, so that a bad one is an error at its own line.
          entries().getOrDefault(Names.check("key", keyAt(call)), LuaValue.NIL);
          touched = true;
        });
    lua.define("store", this::store);
    lua.define("stored_keys", this::keys);
    lua.install("storage");
  }

  private void store(HostCall call) {
    String key = keyAt(call);
    String name = "storage" + ValuePath.step(Objects.requireNonNull(call.value(1, "the key")));
    LuaValue value = Literal.valueOf(call.value(2, name), name);
    if (value.isNil()) {
      entries().remove(key);
    } else if (!value.equals(entries().get(key))) {
      entries().put(key, value);
    }
  }

  private void keys(HostCall call) {
    LuaTable keys = new LuaTable();
    for (String key : entries().keySet()) {
      keys.array.add(
          key.startsWith("[")
              ? Objects.requireNonNull(Literal.read(key.substring(1, key.length() - 1)))
              : LuaStrings.toLua(key));
    }
    call.charge(keys.array.size());
    call.push(keys);
  }

  private Map<String, LuaValue> entries() {
    return context.dimension().storage(context.script.storage);
  }

  /** The storage's key for the first argument: a string itself, or else a literal in brackets. */
  private static String keyAt(HostCall call) {
    Object key = call.value(1, "the key");
    String text = key instanceof String bytes ? LuaStrings.toJava(bytes) : "";
    if (!text.isBlank() && !text.startsWith("[")) {
      return text;
    }
    if (key instanceof Double number && !number.isNaN()) {
      return "[" + Literal.write(number + 0.0, "the key") + "]";
    }
    if (key instanceof String) {
      return "[" + Literal.write(key, "the key") + "]";
    }
    throw new IllegalArgumentException("a key of storage is a string or a number");
  }
}
