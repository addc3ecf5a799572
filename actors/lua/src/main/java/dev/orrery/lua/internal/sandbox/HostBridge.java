package dev.orrery.lua.internal.sandbox;

import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.lua.internal.sandbox.Sandbox.HostFunction;
import dev.orrery.lua.internal.value.LuaStrings;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Handles Lua's calls into Java: it checks the limits, and turns exceptions into Lua errors. */
final class HostBridge {
  private static final int KIB = 1024;

  private final LuaVm vm;
  private final LuaLimits limits;
  private @Nullable CallGuard guard;
  private @Nullable Throwable lastThrown;

  HostBridge(LuaVm vm, LuaLimits limits) {
    this.vm = vm;
    this.limits = limits;
  }

  /** Sets the guard of the call that is starting, or null when the call has ended. */
  void setGuard(@Nullable CallGuard next) {
    guard = next;
    lastThrown = null;
  }

  /** The exception that a Java function last threw, or null if its message says all. */
  @Nullable Throwable lastThrown() {
    return lastThrown;
  }

  LuaVm.RawFunction bodyOf(HostFunction function) {
    return () -> {
      CallGuard active = Objects.requireNonNull(guard);
      if (active.safepoint()) {
        return stop();
      }
      HostCall call = new HostCall(vm, active, limits);
      try {
        function.run(call);
        return active.cause() == null ? call.results() : stop();
      } catch (LuaVm.LuaError error) {
        return -1;
      } catch (HostCall.StoppedException stopped) {
        return stop();
      } catch (HostCall.ExitException | Error fatal) {
        active.stopFor(fatal);
        return stop();
      } catch (InterruptedException interrupt) {
        Thread.currentThread().interrupt();
        return active.charge(0) ? stop() : raise(interrupt);
      } catch (Exception e) {
        return raise(e);
      }
    };
  }

  /**
   * Lua's {@code host.poll(instructions, kib_in_use, bytes_wanted)}, which returns whether the call
   * must stop.
   */
  int poll() {
    CallGuard active = guard;
    boolean stops = active != null && active.charge((long) vm.number(1));
    double wanted = vm.number(3);
    if (active != null && active.wantsCollection(vm.number(2) * KIB + wanted)) {
      try {
        vm.pushEntry("collect");
        vm.call(0, 0);
        vm.pushEntry("kib_in_use");
        vm.call(0, 1);
      } catch (LuaVm.LuaError error) {
        return -1;
      }
      stops = active.checkMemory(vm.number(-1) * KIB + wanted);
    }
    vm.lua.lua_pushboolean(vm.thread, stops ? 1 : 0);
    return 1;
  }

  /**
   * Lua's {@code host.collected(kib_left)}, which the finalizer calls after each collection. It
   * returns whether to raise an error, which is never if Java's own allocation set off the
   * collection.
   */
  int collected() {
    // A call that is stopped already is unwinding, and its state may be used again.
    boolean stops =
        guard != null
            && (guard.cause() == null || guard.cause() == CallGuard.Cause.MEMORY)
            && guard.checkMemory(vm.number(1) * KIB);
    vm.lua.lua_pushboolean(vm.thread, stops && vm.javaDepth() == 1 ? 1 : 0);
    return 1;
  }

  /** Pushes the Lua error for an exception, and returns what a raw function must to raise it. */
  int raise(Exception e) {
    boolean explainsItself =
        (e instanceof IllegalArgumentException || e instanceof IllegalStateException)
            && e.getMessage() != null;
    lastThrown = explainsItself ? null : e;
    // The JVM drops the messages of its own exceptions in hot code, and a script may store them.
    String message =
        explainsItself ? e.getMessage() : OutcomeValue.failed(e).forTheWorld().reason();
    try {
      vm.setTop(0);
      vm.pushEntry("with_site");
      vm.pushString(LuaStrings.toLua(String.valueOf(message)));
      vm.call(1, 1);
    } catch (LuaVm.LuaError another) {
      return -1;
    }
    return -1;
  }

  private int stop() {
    vm.setTop(0);
    vm.pushEntry("record_site");
    vm.lua.lua_pcall(vm.thread, 0, 1, 0);
    return -1;
  }
}
