package dev.orrery.runtime.internal.host;

import dev.orrery.internal.base.Names;
import dev.orrery.internal.world.StepperClient;
import dev.orrery.runtime.SaveSettings;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the consumers of a simulation's outboxes on the threads of its listeners. */
record OutboxDriver(Connection connection, Settings settings)
    implements StepperClient.ConsumerDriver {
  private static final Logger LOG = LoggerFactory.getLogger(OutboxDriver.class);

  @Override
  public void execute(Runnable work) {
    connection.deliver(work);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // Work that comes too late does nothing.
  public void after(Duration pause, Runnable work) {
    schedule(pause, () -> execute(work));
  }

  @Override
  public boolean isOver() {
    Simulation.Status status = connection.status();
    return status == Simulation.Status.CLOSED || status == Simulation.Status.FAILED;
  }

  @Override
  public Runnable watch(String outbox) {
    Call call = new Call(outbox);
    Future<?> alarm = schedule(settings.outboxTimeout(), call::interrupt);
    return () -> {
      alarm.cancel(false);
      call.end();
    };
  }

  @Override
  public boolean needsSaves() {
    SaveSettings saves = settings.saves();
    return saves.store().isPresent() && saves.journal() != SaveSettings.Journal.ON;
  }

  @Override
  public CompletableFuture<?> save() {
    try {
      return connection.save();
    } catch (RuntimeException closedOrFailed) {
      return CompletableFuture.failedFuture(closedOrFailed);
    }
  }

  private Future<?> schedule(Duration delay, Runnable work) {
    try {
      return connection.after(delay, work);
    } catch (RejectedExecutionException closed) {
      return CompletableFuture.completedFuture(false);
    }
  }

  /** One call of a consumer. The lock keeps an interrupt from reaching the thread's next work. */
  private static final class Call {
    private final Thread thread = Thread.currentThread();
    private final String outbox;
    private boolean hasEnded;

    Call(String outbox) {
      this.outbox = outbox;
    }

    synchronized void interrupt() {
      if (!hasEnded) {
        LOG.warn(
            "the consumer of outbox {} has not returned, and is interrupted"
                + " (orrery.outbox-timeout)",
            Names.quote(outbox));
        thread.interrupt();
      }
    }

    synchronized void end() {
      hasEnded = true;
      Thread.interrupted();
    }
  }
}
