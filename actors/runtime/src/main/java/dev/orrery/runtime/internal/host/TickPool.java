package dev.orrery.runtime.internal.host;

import dev.orrery.internal.failure.Failures;
import dev.orrery.runtime.internal.thread.DispatcherSlot;
import dev.orrery.runtime.internal.thread.FatalErrorHandler;
import dev.orrery.runtime.internal.thread.PoolThread;
import dev.orrery.runtime.internal.thread.StackProbe;
import dev.orrery.runtime.internal.thread.Threads;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import org.apache.pekko.actor.ActorSystem;

/** Exactly {@code orrery.threads} threads, as a Pekko dispatcher. */
final class TickPool {

  private final ExecutorService pool;
  private final DispatcherSlot slot;

  /**
   * {@code onError} gets each Error that escapes an actor, which Pekko would end the system for.
   */
  TickPool(ActorSystem system, Threads source, int threads, Consumer<Throwable> onError) {
    ThreadFactory workers =
        PoolThread.factory(this, "orrery-tick-", 0, new FatalErrorHandler(onError));
    // One queue for all. In a fork-join pool, a simulation that runs free keeps a thread from ever
    // taking work from outside, or from behind a stuck hook.
    pool = source.fixed(Threads.Use.TICKS, threads, workers);
    slot = DispatcherSlot.take(system.dispatchers(), "tick", pool);
  }

  String dispatcherId() {
    return slot.id;
  }

  /** Asks for a thread's help with a hook's work. */
  void execute(Runnable work) {
    StackProbe.check();
    pool.execute(work);
  }

  /** Refuses a call that would wait for these threads on one of them. */
  void checkOutside(String method) {
    if (equals(PoolThread.poolOf(Thread.currentThread()))) {
      throw Failures.fromInside(method);
    }
  }

  /** Ends the threads. Call it once every actor on them has stopped. */
  void close() {
    pool.shutdown();
    slot.release();
  }
}
