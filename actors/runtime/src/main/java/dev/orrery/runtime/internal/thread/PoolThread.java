package dev.orrery.runtime.internal.thread;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A numbered daemon that knows its pool, so that a call can tell where it is made from. */
public final class PoolThread extends Thread {
  private final Object pool;

  private PoolThread(Object pool, Runnable work, String name, long stackBytes) {
    super(null, work, name, stackBytes);
    this.pool = pool;
  }

  /** Makes a pool's threads. A stack of 0 and a null handler stand for the JVM's defaults. */
  public static ThreadFactory factory(
      Object pool, String prefix, long stackBytes, @Nullable UncaughtExceptionHandler handler) {
    AtomicInteger count = new AtomicInteger();
    return work -> {
      Thread thread = new PoolThread(pool, work, prefix + count.incrementAndGet(), stackBytes);
      thread.setDaemon(true);
      thread.setUncaughtExceptionHandler(handler);
      return thread;
    };
  }

  /** The pool of a thread, or null if it is of none. */
  public static @Nullable Object poolOf(Thread thread) {
    return thread instanceof PoolThread own ? own.pool : null;
  }
}
