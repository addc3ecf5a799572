package dev.orrery.lua.internal.sandbox;

import dev.orrery.lua.internal.value.CompiledFunction;
import dev.orrery.lua.internal.value.LuaTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes one copy of values into a Lua state, breadth first, so their depth has no limit. */
final class StackWriter {
  private final LuaVm vm;
  private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>(4);
  private final List<LuaTable> unfilled = new ArrayList<>(0);
  private final int made;

  private StackWriter(LuaVm vm) {
    this.vm = vm;
    vm.pushTable(1, 0);
    made = vm.top();
  }

  /** Pushes values. A {@link Chunk} becomes its compiled function. */
  static void push(LuaVm vm, List<? extends @Nullable Object> values) {
    vm.reserve(values.size() + 8);
    StackWriter writer = null;
    for (Object value : values) {
      if (writer == null && value instanceof LuaTable) {
        writer = new StackWriter(vm);
      }
      if (writer == null) {
        pushPlain(vm, value);
      } else {
        writer.push(value);
      }
    }
    if (writer != null) {
      writer.finish();
    }
  }

  private void finish() {
    for (int next = 0; next < unfilled.size(); next++) {
      fill(unfilled.get(next));
    }
    vm.lua.lua_remove(vm.thread, made);
  }

  private void fill(LuaTable table) {
    push(table);
    for (int i = 0; i < table.array.size(); i++) {
      push(table.array.get(i));
      vm.lua.lua_rawseti(vm.thread, -2, i + 1);
    }
    for (int i = 0; i < table.keys.size(); i++) {
      Object key = table.keys.get(i);
      if (key instanceof Double number && number.isNaN()) {
        throw new IllegalArgumentException("a table cannot have NaN as a key");
      }
      push(key);
      push(table.values.get(i));
      vm.lua.lua_rawset(vm.thread, -3);
    }
    if (table.metatable != null) {
      pushMetatable(table.metatable);
      vm.lua.luaJ_setmetatable(vm.thread, -2);
    }
    vm.pop();
  }

  private void push(@Nullable Object value) {
    if (!(value instanceof LuaTable table)) {
      pushPlain(vm, value);
    } else if (!pushKnown(table)) {
      vm.pushTable(table.array.size(), table.keys.size());
      unfilled.add(table);
      remember(table);
    }
  }

  private void pushMetatable(String name) {
    if (!pushKnown(name)) {
      vm.pushEntry("metatable_named");
      vm.pushString(name);
      vm.call(1, 1);
      remember(name);
    }
  }

  private boolean pushKnown(Object original) {
    Integer number = numbers.get(original);
    if (number != null) {
      vm.lua.luaJ_rawgeti(vm.thread, made, number);
    }
    return number != null;
  }

  private void remember(Object original) {
    numbers.put(original, numbers.size() + 1);
    vm.lua.lua_pushvalue(vm.thread, -1);
    vm.lua.lua_rawseti(vm.thread, made, numbers.size());
  }

  /** Pushes nested lists of those sizes, and gives the index of the first number that is left. */
  static int pushLists(LuaVm vm, float[] numbers, int from, int[] sizes) {
    vm.pushTable(sizes[0], 0);
    if (sizes.length == 1) {
      fillList(vm, vm.top(), numbers, from, sizes[0]);
      return from + sizes[0];
    }
    int[] inner = Arrays.copyOfRange(sizes, 1, sizes.length);
    int next = from;
    for (int i = 1; i <= sizes[0]; i++) {
      next = pushLists(vm, numbers, next, inner);
      vm.lua.lua_rawseti(vm.thread, -2, i);
    }
    return next;
  }

  static void fillList(LuaVm vm, int table, float[] numbers, int from, int count) {
    for (int i = 0; i < count; i++) {
      pushNumber(vm, numbers[from + i]);
      vm.lua.lua_rawseti(vm.thread, table, i + 1);
    }
  }

  private static void pushNumber(LuaVm vm, double number) {
    // LuaJIT keeps its own values in the other NaNs.
    vm.lua.lua_pushnumber(vm.thread, Double.isNaN(number) ? Double.NaN : number);
  }

  static void pushPlain(LuaVm vm, @Nullable Object value) {
    if (value == null) {
      vm.lua.lua_pushnil(vm.thread);
    } else if (value instanceof Double number) {
      pushNumber(vm, number);
    } else if (value instanceof String bytes) {
      vm.pushString(bytes);
    } else if (value instanceof Boolean flag) {
      vm.lua.lua_pushboolean(vm.thread, flag ? 1 : 0);
    } else {
      vm.pushEntry(value instanceof Chunk ? "bind_file" : "bind");
      if (value instanceof Chunk chunk) {
        vm.load(chunk.bytes(), "@" + chunk.name());
      } else {
        vm.load(((CompiledFunction) value).bytecode(), "=a function");
      }
      vm.call(1, 1);
    }
  }
}
