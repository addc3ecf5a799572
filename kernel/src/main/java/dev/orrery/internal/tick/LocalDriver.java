package dev.orrery.internal.tick;

import dev.orrery.LocalSimulation;
import dev.orrery.SimulationException;
import dev.orrery.Snapshot;
import dev.orrery.WorldView;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.dimension.DimensionWorker;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Performs every task of every round on the caller's thread, in the order of the ordinals. */
public final class LocalDriver implements LocalSimulation {
  private final WorldState world;
  private final AtomicReference<@Nullable Thread> caller = new AtomicReference<>();
  private volatile long tick;
  private @Nullable SimulationException failure;
  private boolean closed;

  private LocalDriver(WorldState world) {
    this.world = world;
    tick = world.conductor().finishedTick();
  }

  /** Runs the world's first round. If that fails, what did start is stopped. */
  public static LocalSimulation start(WorldState world) {
    LocalDriver driver = new LocalDriver(world);
    try {
      driver.play(world.start());
    } catch (SimulationException failure) {
      Failures.closeAfter(failure, driver);
      throw failure;
    }
    return driver;
  }

  @Override
  public long tick() {
    return tick;
  }

  @Override
  public void step(long ticks) {
    Misuse.checkTicks(ticks);
    enter("step");
    try {
      checkCanTick();
      for (long done = 0; done < ticks; done++) {
        play(world.conductor().tick());
      }
    } finally {
      leave();
    }
  }

  @Override
  public boolean runUntil(Predicate<WorldView> condition) {
    enter("runUntil");
    try {
      checkCanTick();
      while (!world.test(condition)) {
        play(world.conductor().tick());
      }
      return true;
    } finally {
      leave();
    }
  }

  @Override
  public Snapshot snapshot() {
    enter("snapshot");
    try {
      checkNotFailed();
      return world.snapshot();
    } finally {
      leave();
    }
  }

  @Override
  public void close() {
    enter("close");
    try {
      if (!closed) {
        closed = true;
        play(world.conductor().stop());
      }
    } finally {
      leave();
    }
  }

  private void play(Round first) {
    try {
      for (Round round = first; round != null; round = world.conductor().advance(round)) {
        for (int position = 0; position < round.size(); position++) {
          DimensionWorker worker = world.workers().get(round.ordinal(position));
          round.record(position, worker.perform(round.task(position)));
        }
      }
      tick = world.conductor().finishedTick();
    } catch (Throwable thrown) {
      SimulationException stop = Failures.asStop(thrown);
      failure = failure == null ? stop : failure;
      throw stop;
    }
  }

  private void checkCanTick() {
    checkNotFailed();
    if (closed) {
      throw Misuse.closed();
    }
  }

  private void checkNotFailed() {
    if (failure != null) {
      throw failure;
    }
  }

  private void enter(String method) {
    Thread inside = caller.compareAndExchange(null, Thread.currentThread());
    if (inside == Thread.currentThread()) {
      throw Misuse.fromInside(method);
    }
    if (inside != null) {
      throw new IllegalStateException(
          "%s called %s() while thread %s is using this simulation, which is for one thread at a time"
              .formatted(Lease.describeCaller(), method, Names.quote(inside.getName())));
    }
  }

  private void leave() {
    caller.set(null);
  }
}
