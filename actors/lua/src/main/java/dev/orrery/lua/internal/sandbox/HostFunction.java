package dev.orrery.lua.internal.sandbox;

/** A Java function that Lua calls. What it throws becomes a Lua error at the script's line. */
@FunctionalInterface
public interface HostFunction {
  void run(HostCall call) throws Exception;
}
