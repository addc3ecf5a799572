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
    StackWriter.push(vm, patterns.call(call.bytes(1, "the operation"), argumentsOf(call)));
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

  private Patterns.Arguments argumentsOf(HostCall call) {
    return new Patterns.Arguments() {

      @Override
      public ByteBuffer bytes(int index) {
        if (!call.isString(index + 2)) {
          throw new IllegalArgumentException("a string is expected");
        }
        return vm.view(index + 2);
      }

      @Override
      public String string(int index) {
        return call.bytes(index + 2, "a pattern");
      }

      @Override
      public double number(int index) {
        return call.number(index + 2, "a position");
      }

      @Override
      public boolean isTrue(int index) {
        return call.isTrue(index + 2);
      }
    };
  }
}
