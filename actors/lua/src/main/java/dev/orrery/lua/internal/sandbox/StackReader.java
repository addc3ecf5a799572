package dev.orrery.lua.internal.sandbox;

import dev.orrery.lua.internal.value.CompiledFunction;
import dev.orrery.lua.internal.value.LuaStrings;
import dev.orrery.lua.internal.value.LuaTable;
import dev.orrery.lua.internal.value.ValuePath;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Makes one copy of values out of a Lua state. It goes breadth first, with its queue in a Lua
 * table, so no depth can overflow a stack. It runs no script code.
 */
final class StackReader {
  private static final int MAX_PATH_STEPS = 12;
  private static final String STALE = "orrery:stale";

  private final LuaVm vm;
  private final LuaLimits limits;
  private final IntFunction<String> names;
  private final Map<Long, LuaTable> copies = new HashMap<>();
  private final List<Visited> visited = new ArrayList<>(0);
  private int queue;
  private int root;
  private long bytes;
  private long lastMetatable;
  private @Nullable String lastMetatableName;

  /** A table, and how it was reached. If it has a parent and a null key, it is itself a key. */
  private record Visited(
      LuaTable copy, int root, @Nullable Visited parent, @Nullable Object key, int depth) {}

  /** Prepares one copy. {@code names} names each of the values for errors. */
  StackReader(LuaVm vm, LuaLimits limits, IntFunction<String> names) {
    this.vm = vm;
    this.limits = limits;
    this.names = names;
  }

  /** The size of what was copied. */
  long bytes() {
    return bytes;
  }

  /** Copies {@code count} values from the stack. Tables that they share stay shared. */
  List<@Nullable Object> read(int first, int count) {
    int top = vm.top();
    vm.reserve(8);
    List<@Nullable Object> values = new ArrayList<>(count);
    for (root = 0; root < count; root++) {
      values.add(copy(first + root, null, null));
    }
    for (int next = 0; next < visited.size(); next++) {
      vm.lua.luaJ_rawgeti(vm.thread, queue, next + 1);
      fill(visited.get(next), queue + 1);
      vm.pop();
    }
    vm.setTop(top);
    return values;
  }

  private void fill(Visited table, int index) {
    root = table.root;
    if (vm.lua.lua_getmetatable(vm.thread, index) != 0) {
      table.copy.metatable = metatableName();
      if (STALE.equals(table.copy.metatable)) {
        throw refusal(table.parent, table.key, "is a table from storage of an earlier tick");
      }
    }
    vm.lua.lua_pushnil(vm.thread);
    while (vm.lua.lua_next(vm.thread, index) != 0) {
      Object key = Objects.requireNonNull(copy(index + 1, table, null));
      table.copy.put(key, copy(index + 2, table, key));
      vm.pop();
    }
  }

  /** Pops a metatable, and returns the name that it is registered under, or null. */
  private @Nullable String metatableName() {
    long address = vm.lua.lua_topointer(vm.thread, -1);
    if (address != lastMetatable) {
      lastMetatable = address;
      vm.pushEntry("metatable_names");
      vm.lua.lua_pushvalue(vm.thread, -2);
      vm.lua.luaJ_rawget(vm.thread, -2);
      lastMetatableName = vm.type(-1) == LuaVm.STRING ? vm.string(-1) : null;
      vm.setTop(-3);
    }
    vm.pop();
    return lastMetatableName;
  }

  private @Nullable Object copy(int index, @Nullable Visited parent, @Nullable Object key) {
    int type = vm.type(index);
    // A list's keys take no room.
    count(parent != null && key == null ? 0 : LuaTable.VALUE_BYTES);
    return switch (type) {
      case LuaVm.NIL, -1 -> null;
      case LuaVm.BOOLEAN -> vm.isTrue(index);
      case LuaVm.NUMBER -> vm.number(index);
      case LuaVm.STRING -> string(index);
      case LuaVm.TABLE -> table(index, parent, key);
      case LuaVm.FUNCTION -> function(index, parent, key);
      case LuaVm.COROUTINE -> throw refusal(parent, key, "is a coroutine, which cannot be copied");
      default -> throw refusal(parent, key, "is userdata, which cannot be copied");
    };
  }

  private String string(int index) {
    ByteBuffer view = vm.view(index);
    count(view.remaining());
    return vm.copyOf(view);
  }

  private LuaTable table(int index, @Nullable Visited parent, @Nullable Object key) {
    LuaTable copy = new LuaTable();
    LuaTable known = copies.putIfAbsent(vm.lua.lua_topointer(vm.thread, index), copy);
    if (known != null) {
      return known;
    }
    count(LuaTable.BYTES);
    int depth = parent == null ? 1 : parent.depth + 1;
    if (depth > limits.dataDepth()) {
      throw new IllegalArgumentException(
          "%s is nested more than %s tables deep (orrery.lua.data-depth)"
              .formatted(names.apply(root), limits.dataDepth()));
    }
    if (queue == 0) {
      vm.pushTable(1, 0);
      queue = vm.top();
    }
    visited.add(new Visited(copy, root, parent, key, depth));
    vm.lua.lua_pushvalue(vm.thread, index);
    vm.lua.lua_rawseti(vm.thread, queue, visited.size());
    return copy;
  }

  private CompiledFunction function(int index, @Nullable Visited parent, @Nullable Object key) {
    vm.pushEntry("dump");
    vm.lua.lua_pushvalue(vm.thread, index);
    vm.call(1, 2);
    if (vm.type(-2) != LuaVm.STRING) {
      throw refusal(parent, key, LuaStrings.toJava(vm.string(-1)));
    }
    CompiledFunction code = new CompiledFunction(string(-2));
    vm.setTop(-3);
    return code;
  }

  private void count(long more) {
    bytes += more;
    if (bytes > limits.dataBytes()) {
      throw new IllegalArgumentException(
          "%s is too large: data is limited to %s bytes (orrery.lua.data-limit)"
              .formatted(names.apply(root), limits.dataBytes()));
    }
  }

  private IllegalArgumentException refusal(
      @Nullable Visited parent, @Nullable Object key, String why) {
    Deque<String> steps = new ArrayDeque<>();
    Object step = key;
    for (Visited at = parent; at != null; at = at.parent) {
      steps.push(step == null ? "<a key>" : ValuePath.step(step));
      step = at.key;
    }
    String path =
        steps.size() <= MAX_PATH_STEPS
            ? String.join("", steps)
            : "..." + String.join("", steps.stream().skip(steps.size() - MAX_PATH_STEPS).toList());
    return new IllegalArgumentException(names.apply(root) + path + " " + why);
  }
}
