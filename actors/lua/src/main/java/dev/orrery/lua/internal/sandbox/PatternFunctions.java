package dev.orrery.lua.internal.sandbox;

import dev.orrery.lua.internal.pattern.Patterns;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The host functions through which {@code patterns.lua} reaches {@link Patterns}. */
final class PatternFunctions {
  private static final int MAX_CACHED = 512;
  private static final int MAX_CACHED_LENGTH = 256;

  private final LuaVm vm;
  private final Patterns patterns = new Patterns(this::charge);
  private @Nullable HostCall current;
  private int cached;

  PatternFunctions(LuaVm vm) {
    this.vm = vm;
  }

  void match(HostCall call) {
    current = call;
    String operation = call.bytes(1, "the operation");
    ByteBuffer subject = call.view(2, "the subject");
    String pattern = call.bytes(3, "the pattern");
    StackWriter.push(
        vm,
        switch (operation) {
          case "find" -> patterns.find(subject, pattern, call.number(4, "init"), call.isTrue(5));
          case "match" -> patterns.match(subject, pattern, call.number(4, "init"));
          case "scan" ->
              patterns.scan(
                  subject, pattern, call.number(4, "from"), call.number(5, "most"), call.isTrue(6));
          case "replace" ->
              patterns.replace(
                  subject,
                  pattern,
                  call.view(4, "the template"),
                  call.number(5, "most"),
                  call.number(6, "room"));
          default ->
              throw new IllegalArgumentException("no pattern operation is named " + operation);
        });
  }

  /** The {@code __index} of Lua's cache of the longest subject that is safe for each pattern. */
  int limit() {
    String pattern = vm.type(2) == LuaVm.STRING ? vm.string(2) : null;
    double limit = pattern == null ? -1 : patterns.nativeLimit(pattern);
    if (pattern != null && pattern.length() <= MAX_CACHED_LENGTH) {
      if (++cached > MAX_CACHED) {
        cached = 0;
        clear(1);
      }
      vm.lua.lua_pushvalue(vm.thread, 2);
      vm.lua.lua_pushnumber(vm.thread, limit);
      vm.lua.lua_rawset(vm.thread, 1);
    }
    vm.lua.lua_pushnumber(vm.thread, limit);
    return 1;
  }

  private void clear(int table) {
    vm.lua.lua_pushnil(vm.thread);
    while (vm.lua.lua_next(vm.thread, table) != 0) {
      vm.pop();
      vm.lua.lua_pushvalue(vm.thread, -1);
      vm.lua.lua_pushnil(vm.thread);
      vm.lua.lua_rawset(vm.thread, table);
    }
  }

  private void charge(long steps) {
    Objects.requireNonNull(current).charge(steps);
  }
}
