package dev.orrery.lua.internal.sandbox;

import party.iroiro.luajava.Lua;
import party.iroiro.luajava.lua51.Lua51;
import party.iroiro.luajava.lua51.Lua51Natives;
import party.iroiro.luajava.luajit.LuaJit;
import party.iroiro.luajava.luajit.LuaJitNatives;

/** The implementation of Lua that runs the code. Neither can load the other's bytecode. */
public enum Dialect {
  LUA51,
  LUAJIT;

  /** Opens LuaJIT. It is a separate class, so that LuaJIT's are loaded only when wanted. */
  private static final class Jit {
    private Jit() {}

    static Lua open() {
      return NativeLibrary.open("luajit", LuaJitNatives.class, LuaJit::new);
    }
  }

  Lua open() {
    try {
      return this == LUA51
          ? NativeLibrary.open("lua51", Lua51Natives.class, Lua51::new)
          : Jit.open();
    } catch (LinkageError e) {
      throw new IllegalStateException(
          this == LUA51
              ? "Lua's native library cannot be loaded on this system: " + e
              : "orrery.lua.runtime = luajit needs party.iroiro.luajava:luajit on the class path,"
                  + " and luajit-platform with the classifier natives-desktop: "
                  + e,
          e);
    }
  }
}
