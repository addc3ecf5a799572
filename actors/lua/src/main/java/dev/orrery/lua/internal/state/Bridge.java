package dev.orrery.lua.internal.state;

import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.lua.internal.value.Text;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lets Lua call Java: it turns what Java throws into Lua's errors, and looks at the limits. */
final class Bridge {
  private static final int KIB = 1024;

  private final Vm vm;
  private final Limits limits;
  private @Nullable Guard guard;
  private @Nullable Throwable lastThrown;

  Bridge(Vm vm, Limits limits) {
    this.vm = vm;
    this.limits = limits;
  }

  /** Holds what runs from now on to a guard, or with null to none. */
  void watch(@Nullable Guard next) {
    guard = next;
    lastThrown = null;
  }

  /** What a Java function last threw, if it was no refusal of its arguments. */
  @Nullable Throwable lastThrown() {
    return lastThrown;
  }

  Vm.Body bodyOf(HostFunction function) {
    return () -> {
      Guard watching = Objects.requireNonNull(guard);
      if (watching.pass()) {
        return stop();
      }
      Call call = new Call(vm, watching, limits);
      try {
        function.run(call);
        return watching.cause() == null ? call.results() : stop();
      } catch (Vm.Raised raised) {
        return -1;
      } catch (Call.Stopped stopped) {
        return stop();
      } catch (Halt | Error fatal) {
        watching.stopFor(fatal);
        return stop();
      } catch (InterruptedException interrupt) {
        Thread.currentThread().interrupt();
        return watching.charge(0) ? stop() : raise(interrupt);
      } catch (Exception e) {
        return raise(e);
      }
    };
  }

  /** Takes the instructions since the last look, and the KiB in use. It says whether to stop. */
  int poll() {
    Guard watching = guard;
    boolean stops = watching != null && watching.charge((long) vm.number(1));
    double wanted = vm.number(3);
    if (watching != null && watching.wantsCollection(vm.number(2) * KIB + wanted)) {
      try {
        vm.pushEntry("collect");
        vm.call(0, 0);
        vm.pushEntry("kib_in_use");
        vm.call(0, 1);
      } catch (Vm.Raised raised) {
        return -1;
      }
      stops = watching.weigh(vm.number(-1) * KIB + wanted);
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
            && (guard.cause() == null || guard.cause() == Guard.Cause.MEMORY)
            && guard.weigh(vm.number(1) * KIB);
    vm.lua.lua_pushboolean(vm.thread, stops && vm.javaDepth() == 1 ? 1 : 0);
    return 1;
  }

  /** Makes a Lua error of an exception, as the result of a {@link Vm.Body}. */
  int raise(Exception e) {
    boolean explainsItself =
        (e instanceof IllegalArgumentException || e instanceof IllegalStateException)
            && e.getMessage() != null;
    lastThrown = explainsItself ? null : e;
    // The JVM drops the words of its own exceptions in hot code, and a script may keep these.
    String message =
        explainsItself ? e.getMessage() : OutcomeValue.failed(e).forTheWorld().reason();
    try {
      vm.settle(0);
      vm.pushEntry("blame");
      vm.pushString(Text.toLua(String.valueOf(message)));
      vm.call(1, 1);
    } catch (Vm.Raised another) {
      return -1;
    }
    return -1;
  }

  private int stop() {
    vm.settle(0);
    vm.pushEntry("note_site");
    vm.lua.lua_pcall(vm.thread, 0, 1, 0);
    return -1;
  }
}
