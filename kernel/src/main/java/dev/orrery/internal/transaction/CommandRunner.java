package dev.orrery.internal.transaction;

import dev.orrery.Command;
import dev.orrery.Event;
import dev.orrery.LocalWorld;
import dev.orrery.SimulationException;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.LogContext;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.base.ParallelFor;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.probe.Probe;
import dev.orrery.internal.teleport.PackedTree;
import dev.orrery.internal.tick.DimensionEntry;
import dev.orrery.internal.timer.Timer;
import dev.orrery.internal.timer.Timers;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs commands one at a time, and sees that each ends with one outcome. */
public final class CommandRunner {
  private static final Logger LOG = LoggerFactory.getLogger(CommandRunner.class);

  private final LiveWorld live;
  private volatile Probe.@Nullable RunningHook runningHook;
  private volatile boolean abandoned;
  private boolean lastEnteredADimension;

  public CommandRunner(LiveWorld live) {
    this.live = live;
  }

  /** The command that is running now, if one is. Any thread may ask. */
  public Probe.@Nullable RunningHook runningHook() {
    return runningHook;
  }

  /** Whether the last command that ran did any work in a dimension. */
  public boolean lastEnteredADimension() {
    return lastEnteredADimension;
  }

  /** Starts no more commands of dimensions or timers. Any thread may call it. */
  public void abandon() {
    abandoned = true;
  }

  /** Runs the commands that dimensions have asked for, and sends each its outcome. */
  public void runOrders(long tick, boolean afterTick) {
    List<Output.CommandCall> orders = live.outputs().takeOrders(afterTick);
    for (int i = 0; i < orders.size() && !abandoned; i++) {
      Output.CommandCall order = orders.get(i);
      Command<?> command = order.command();
      OutcomeValue<?> ending = run(tick, command);
      if (order.awaited()) {
        live.registry().deliver(order.from(), new Output.Answer(command, ending.forTheWorld()));
        live.registry().publish();
      } else {
        logIfFailed(tick, command, ending);
      }
    }
  }

  /** Runs the commands of the timers that are due. */
  public void runTimers(long tick) {
    Timers timers = live.shared().contents.population.timers;
    for (Timer timer = timers.takeDue(tick);
        timer != null && !abandoned;
        timer = timers.takeDue(tick)) {
      Scheduled scheduled = (Scheduled) timer.value();
      if (scheduled.periodTicks() > 0) {
        // First, so that the command may cancel it, and its failure does not.
        timers.add(timer.id(), Timer.after(tick, scheduled.periodTicks()), scheduled, 0);
      }
      logIfFailed(tick, scheduled.command(), run(tick, scheduled.command()));
    }
  }

  /**
   * Runs a dimension's start or stop hooks, and undoes what they change in the world. Start hooks
   * get the tick, the ids and the draws that they had when they last ran for good.
   */
  public void rehearse(int ordinal, Task task) {
    Transaction transaction = new Transaction(live, task.tick());
    try {
      transaction.perform(
          ordinal, task instanceof Task.Start ? Task.Start.toRehearse(task.tick()) : task);
    } finally {
      if (transaction.isBeyondRepair()) {
        transaction.giveUp();
      } else {
        transaction.rollBackTo(Transaction.Savepoint.START);
        transaction.commit();
      }
    }
  }

  /**
   * Rehearses the start hooks of a dimension that has started elsewhere. In quarantine they must
   * wait.
   */
  public void rehearseStart(DimensionEntry entry, long tick) {
    entry.startedElsewhere = entry.isQuarantined();
    rehearse(entry.ordinal, Task.Start.toRehearse(tick));
  }

  /** Runs a command of the model. */
  public <R extends @Nullable Object> OutcomeValue<R> run(long tick, Command<R> command) {
    return run(tick, command.getClass().getSimpleName(), world -> world.run(command));
  }

  /**
   * Runs any code as a command.
   *
   * @throws SimulationException if it failed in a way that cannot be undone
   */
  public <R extends @Nullable Object> OutcomeValue<R> run(
      long tick, String name, Function<LocalWorld, R> code) {
    Probe probe = live.world().probes().probe;
    if (probe == null) {
      return runUntimed(tick, name, code);
    }
    long startNanos = System.nanoTime();
    OutcomeValue<R> ending = runUntimed(tick, name, code);
    probe.commandEnded(name, ending.succeeded(), System.nanoTime() - startNanos);
    return ending;
  }

  private <R extends @Nullable Object> OutcomeValue<R> runUntimed(
      long tick, String name, Function<LocalWorld, R> code) {
    String holder = "command " + name;
    Transaction transaction = new Transaction(live, tick);
    DimensionLifecycle lifecycle = new DimensionLifecycle(transaction);
    LogContext logContext = LogContext.enter(Names.WORLD, tick);
    runningHook = new Probe.RunningHook(Names.WORLD, tick, holder, Thread.currentThread());
    try {
      R answer = runCode(holder, transaction, lifecycle, code);
      Throwable failure = transaction.failure();
      lastEnteredADimension = transaction.hasEnteredADimension();
      if (transaction.isBeyondRepair()) {
        transaction.giveUp();
        throw new SimulationException(
            "%s failed in tick %s, and cannot be undone: %s".formatted(holder, tick, failure),
            failure);
      }
      if (failure != null) {
        lifecycle.rollBackTo(Transaction.Savepoint.START);
      }
      transaction.commit();
      if (failure == null) {
        return OutcomeValue.done(answer);
      }
      OutcomeValue<R> ending = OutcomeValue.failed(failure);
      live.outputs().events.add(Names.WORLD, new Event.CommandFailed(name, ending.reason()));
      return ending;
    } finally {
      runningHook = null;
      logContext.leave();
    }
  }

  private <R extends @Nullable Object> @Nullable R runCode(
      String holder,
      Transaction transaction,
      DimensionLifecycle lifecycle,
      Function<LocalWorld, R> code) {
    Lease lease =
        Lease.forHook(
            live.shared().contents.population,
            transaction.editor,
            ParallelFor.ALONE,
            Names.WORLD,
            transaction.tick,
            holder);
    try {
      return code.apply(new WorldContext(lease, transaction, lifecycle, holder));
    } catch (Throwable thrown) {
      transaction.fail(thrown);
      return null;
    } finally {
      lease.end();
    }
  }

  private static void logIfFailed(long tick, Command<?> command, OutcomeValue<?> ending) {
    if (!ending.succeeded()) {
      LOG.warn(
          "command {} failed in tick {}, and was undone",
          command.getClass().getSimpleName(),
          tick,
          ending.cause());
    }
  }

  /** Hears what one command does to entities, in parts that are undone later too. */
  public interface CommandObserver {
    /** The command's own code is about to run in the dimension of that ordinal. */
    void entered(int ordinal);

    void tookOut(PackedTree tree);

    /** Starts to observe the command that has this world. */
    default void observe(LocalWorld world) {
      ((WorldContext) world).observer = this;
    }
  }
}
