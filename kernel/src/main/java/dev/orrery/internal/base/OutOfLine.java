package dev.orrery.internal.base;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.Consumer;

/**
 * Calls that the JIT compiler cannot inline, at a few nanoseconds each. Left to itself it may
 * inline a large method into a small one. That one is then too large to inline into a user's loop,
 * and the handles that it takes must be allocated.
 */
public final class OutOfLine {
  /** The targets are in an array, since the compiler never takes its elements for constants. */
  private static final MethodHandle[] CALLS = {
    find(Consumer.class, "accept", MethodType.methodType(void.class, Object.class)),
    find(Measure.class, "between", MethodType.methodType(double.class, long.class, long.class)),
    find(Counter.class, "count", MethodType.methodType(int.class, long.class, Object.class))
  };

  /** A function of two row addresses, such as their distance. */
  public interface Measure {
    double between(long one, long other);
  }

  /** A count of something around a place. */
  public interface Counter<T> {
    int count(long place, T extent);
  }

  private OutOfLine() {}

  /** Calls a consumer, and throws whatever that throws, even a checked exception. */
  public static <T> void accept(Consumer<? super T> code, T value) {
    try {
      CALLS[0].invokeExact(code, (Object) value);
    } catch (Throwable thrown) {
      throw Unchecked.rethrow(thrown);
    }
  }

  public static double between(Measure measure, long one, long other) {
    try {
      return (double) CALLS[1].invokeExact(measure, one, other);
    } catch (Throwable thrown) {
      throw Unchecked.rethrow(thrown);
    }
  }

  public static <T> int count(Counter<T> counter, long place, T extent) {
    try {
      return (int) CALLS[2].invokeExact(counter, place, (Object) extent);
    } catch (Throwable thrown) {
      throw Unchecked.rethrow(thrown);
    }
  }

  private static MethodHandle find(Class<?> type, String name, MethodType signature) {
    try {
      return MethodHandles.lookup().findVirtual(type, name, signature);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(type + " has no method " + name, e);
    }
  }
}
