package dev.orrery.runtime.internal.thread;

import com.typesafe.config.ConfigFactory;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.pekko.dispatch.Dispatcher;
import org.apache.pekko.dispatch.Dispatchers;
import org.apache.pekko.dispatch.MessageDispatcher;
import org.apache.pekko.dispatch.MessageDispatcherConfigurator;
import org.jspecify.annotations.Nullable;
import scala.concurrent.duration.FiniteDuration;

/**
 * Makes a pool of ours a Pekko dispatcher. It is registered in code, so that a host's actor system
 * needs no configuration for it. Pekko never forgets one, so a slot that is free is used again.
 */
public final class DispatcherSlot extends MessageDispatcherConfigurator {
  /** Messages that an actor handles before it yields: enough for the clock's usual acks. */
  private static final int THROUGHPUT = 256;

  public final String id;
  private final AtomicBoolean taken = new AtomicBoolean();
  private volatile @Nullable MessageDispatcher dispatcher;

  private DispatcherSlot(String id, Dispatchers dispatchers) {
    super(
        ConfigFactory.parseMap(Map.of("id", id, "mailbox-requirement", "")),
        dispatchers.prerequisites());
    this.id = id;
  }

  /**
   * Pekko shuts the pool down once no actor is on it, so one must stay for as long as it is used.
   * The lock is for two runtimes that start at once.
   */
  public static synchronized DispatcherSlot take(
      Dispatchers dispatchers, String purpose, ExecutorService pool) {
    for (int number = 0; ; number++) {
      String id = "orrery-" + purpose + "-dispatcher-" + number;
      DispatcherSlot slot = new DispatcherSlot(id, dispatchers);
      if (!dispatchers.registerConfigurator(id, slot)) {
        // One of another class belongs to a copy of Orrery in another class loader.
        slot = dispatchers.lookup(id).configurator() instanceof DispatcherSlot known ? known : null;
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

  @Override
  public MessageDispatcher dispatcher() {
    return Objects.requireNonNull(dispatcher);
  }

  public void release() {
    taken.set(false);
  }
}
