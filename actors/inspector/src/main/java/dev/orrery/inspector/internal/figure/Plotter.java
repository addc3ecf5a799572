package dev.orrery.inspector.internal.figure;

import dev.orrery.inspector.internal.http.HttpReply;
import dev.orrery.inspector.internal.http.Route;
import dev.orrery.inspector.internal.sample.Sample;
import dev.orrery.internal.world.WorldState;
import dev.orrery.runtime.internal.host.SimulationHandle;
import dev.orrery.runtime.internal.metrics.Observer;
import dev.orrery.runtime.internal.metrics.TickTrace;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reads the figures as ticks end, and when a client asks about a paused world.
 *
 * <p>It keeps the world from its first reading, since a request to the clock would come a tick
 * late. It touches that world only on the clock, at a boundary.
 */
public final class Plotter implements Observer {
  /** A reading that the history would not keep is still taken this often, as the current value. */
  private static final long FRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final SimulationHandle handle;
  private final Plots plots = new Plots();
  private final ReadBudget budget = new ReadBudget();
  private final Sample<Plots> whilePaused;

  /** The world to read. It is null before the first boundary, and for a model with no figures. */
  private volatile @Nullable WorldState plotted;

  private long readChanges = -1;
  private long readAtNanos;

  public Plotter(SimulationHandle handle) {
    this.handle = handle;
    whilePaused = new Sample<>(handle, 1, this::readWhilePaused);
  }

  /** Asks for the first reading. Add this plotter to the observers first. */
  public void start() {
    whilePaused.renew();
  }

  /** Takes the last reading of a world whose clock has ended, on the thread that is closing it. */
  public void finish() {
    whilePaused.finish();
  }

  public boolean hasFigures() {
    return plotted != null;
  }

  public Route route() {
    return Route.get(
            "/api/figures",
            request ->
                HttpReply.json(whilePaused.freshIfPaused().orElseThrow(Sample::notYet).answer()))
        .oneAtATime(new Semaphore(1, true));
  }

  @Override
  public void tickEnded(TickTrace trace) {
    WorldState world = plotted;
    long nowNanos = System.nanoTime();
    if (world != null
        && budget.allows(nowNanos)
        && (nowNanos - readAtNanos >= FRESH_NANOS || plots.wouldKeep(trace.tick()))) {
      read(world);
      budget.charge(nowNanos, readAtNanos);
    }
  }

  private Sample.Taken<Plots> readWhilePaused(WorldState world, @Nullable Plots last) {
    if (world.changes() != readChanges) {
      read(world);
    }
    if (plots.hasFigures()) {
      plotted = world;
    } else {
      handle.metrics.observers.remove(this);
    }
    return new Sample.Taken<>(plots, 0);
  }

  private void read(WorldState world) {
    plots.add(world.read(view -> new FigureReading(world.model().figures(), view)));
    readChanges = world.changes();
    readAtNanos = System.nanoTime();
  }

  /**
   * Limits the reading of figures to a share of the clock's time, by a delay after each reading.
   */
  private static final class ReadBudget {
    private static final double SHARE = 0.01;

    /**
     * Delays are shorter until this much is spent, so that a short run in a cold JVM has a curve.
     */
    private static final double WARM_UP_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    /** A reading that a GC pause slowed is spread over this many delays, and leaves no long gap. */
    private static final int SMOOTHING = 4;

    private long spentNanos;
    private long owedNanos;
    private long nextReadNanos = System.nanoTime();

    boolean allows(long nowNanos) {
      return nowNanos - nextReadNanos >= 0;
    }

    void charge(long startNanos, long endNanos) {
      spentNanos += endNanos - startNanos;
      owedNanos += endNanos - startNanos;
      long paidNanos = owedNanos / SMOOTHING;
      owedNanos -= paidNanos;
      double used = Math.min(1, spentNanos / WARM_UP_NANOS);
      nextReadNanos = startNanos + (long) (Math.pow(used, 3) * paidNanos / SHARE);
    }
  }
}
