package dev.orrery.lua.internal.sandbox;

import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.lua.internal.sandbox.Sandbox.HostFunction;
import dev.orrery.lua.internal.value.LuaStrings;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lets Lua call Java: it turns what Java throws into Lua's errors, and looks at the limits. */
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

  /** Holds what runs from now on to a guard, or with null to none. */
  void setGuard(@Nullable CallGuard next) {
    guard = next;
    lastThrown = null;
  }

  /** What a Java function last threw, if it was no refusal of its arguments. */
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

  /** Takes the instructions since the last look, and the KiB in use. It says whether to stop. */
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
   * Takes the KiB that a collection has left. It says whether the finalizer is to raise an error,
   * which it must not if Java has set it off.
   */
  int collected() {
    // A call that is stopped already is on its way out, and its state may be used again.
    boolean stops =
        guard != null
            && (guard.cause() == null || guard.cause() == CallGuard.Cause.MEMORY)
            && guard.checkMemory(vm.number(1) * KIB);
    vm.lua.lua_pushboolean(vm.thread, stops && vm.javaDepth() == 1 ? 1 : 0);
    return 1;
  }

  /** Makes a Lua error of an exception, as the result of a {@link LuaVm.RawFunction}. */
  int raise(Exception e) {
    boolean explainsItself =
        (e instanceof IllegalArgumentException || e instanceof IllegalStateException)
            && e.getMessage() != null;
    lastThrown = explainsItself ? null : e;
    // The JVM drops the words of its own exceptions in hot code, and a script may keep these.
    String message =
        explainsItself ? e.getMessage() : OutcomeValue.failed(e).forTheWorld().reason();
    try {
      vm.setTop(0);
      vm.pushEntry("blame");
      vm.pushString(LuaStrings.toLua(String.valueOf(message)));
      vm.call(1, 1);
    } catch (LuaVm.LuaError another) {
      return -1;
    }
    return -1;
  }

  private int stop() {
    vm.setTop(0);
    vm.pushEntry("note_site");
    vm.lua.lua_pcall(vm.thread, 0, 1, 0);
    return -1;
  }
}
