package dev.orrery.runtime.internal.host;

import com.typesafe.config.ConfigFactory;
import dev.orrery.internal.tick.Misuse;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.dispatch.Dispatcher;
import org.apache.pekko.dispatch.Dispatchers;
import org.apache.pekko.dispatch.MessageDispatcher;
import org.apache.pekko.dispatch.MessageDispatcherConfigurator;
import org.jspecify.annotations.Nullable;
import scala.concurrent.duration.FiniteDuration;

/**
 * Exactly {@code orrery.threads} threads, as a Pekko dispatcher. It is registered in code, so that
 * a host's actor system needs no configuration for it.
 */
final class TickPool {
  /** Messages that an actor handles before it yields: enough for the clock's usual acks. */
  private static final int THROUGHPUT = 256;

  private final ExecutorService pool;
  private final Slot slot;

  private final class Worker extends Thread {
    Worker(Runnable work, int number) {
      super(work, "orrery-tick-" + number);
      setDaemon(true);
    }

    TickPool owner() {
      return TickPool.this;
    }
  }

  /** Pekko never forgets a registered dispatcher, so one that is free is used again. */
  private static final class Slot extends MessageDispatcherConfigurator {
    final String id;
    final AtomicBoolean taken = new AtomicBoolean();
    volatile @Nullable MessageDispatcher dispatcher;

    Slot(String id, Dispatchers dispatchers) {
      super(
          ConfigFactory.parseMap(Map.of("id", id, "mailbox-requirement", "")),
          dispatchers.prerequisites());
      this.id = id;
    }

    @Override
    public MessageDispatcher dispatcher() {
      return Objects.requireNonNull(dispatcher);
    }
  }

  /**
   * {@code onError} gets each Error that escapes an actor, which Pekko would end the system for.
   */
  TickPool(ActorSystem system, int threads, Consumer<Throwable> onError) {
    AtomicInteger count = new AtomicInteger();
    LastResort lastResort = new LastResort(onError);
    ThreadFactory workers =
        work -> {
          Thread worker = new Worker(work, count.incrementAndGet());
          worker.setUncaughtExceptionHandler(lastResort);
          return worker;
        };
    // One queue for all. In a fork-join pool, a simulation that runs free keeps a thread from ever
    // taking work from outside, or from behind a stuck hook.
    pool = Executors.newFixedThreadPool(threads, workers);
    slot = takeSlot(system.dispatchers(), pool);
  }

  private static synchronized Slot takeSlot(Dispatchers dispatchers, ExecutorService pool) {
    for (int number = 0; ; number++) {
      String id = "orrery-tick-dispatcher-" + number;
      Slot slot = new Slot(id, dispatchers);
      if (!dispatchers.registerConfigurator(id, slot)) {
        // One that is not a Slot belongs to a copy of Orrery in another class loader.
        slot = dispatchers.lookup(id).configurator() instanceof Slot known ? known : null;
      }
      if (slot != null && slot.taken.compareAndSet(false, true)) {
        slot.dispatcher =
            new Dispatcher(
                slot,
                id,
                THROUGHPUT,
                scala.concurrent.duration.Duration.Zero(),
                (name, threadFactory) -> () -> pool,
                FiniteDuration.create(1, TimeUnit.SECONDS));
        return slot;
      }
    }
  }

  String dispatcherId() {
    return slot.id;
  }

  /** Refuses a call that would wait for these threads on one of them. */
  void checkOutside(String method) {
    if (Thread.currentThread() instanceof Worker worker && worker.owner() == this) {
      throw Misuse.fromInside(method);
    }
  }

  /** Ends the threads. Call it once every actor on them has stopped. */
  void close() {
    pool.shutdown();
    slot.taken.set(false);
  }
}
