package dev.orrery.internal.dimension;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.Consumer;

/**
 * Calls a hook in a way that the JIT compiler cannot see through. If it inlined a hook into the
 * tick around it, it could use up its budget before the hook's own loops, which then ran six times
 * slower.
 */
final class HookCall {
  /** In an array, whose elements are never taken for constants. */
  private static final MethodHandle[] ACCEPT = {findAccept()};

  private HookCall() {}

  static void call(Consumer<? super HookContext> code, HookContext dimension) throws Throwable {
    ACCEPT[0].invokeExact(code, (Object) dimension);
  }

  private static MethodHandle findAccept() {
    try {
      return MethodHandles.publicLookup()
          .findVirtual(Consumer.class, "accept", MethodType.methodType(void.class, Object.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Consumer has no accept method", e);
    }
  }
}
