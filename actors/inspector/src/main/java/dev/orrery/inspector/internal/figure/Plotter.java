package dev.orrery.inspector.internal.figure;

import dev.orrery.inspector.internal.http.Reply;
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
 * <p>It keeps the world that its first reading was lent, since a request to the clock would come a
 * tick late. It touches that world only on the clock, at a boundary.
 */
public final class Plotter implements Observer {
  /** A reading that the history would not keep is still taken this often, as the current value. */
  private static final long FRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final SimulationHandle window;
  private final Plots plots = new Plots();
  private final Allowance allowance = new Allowance();
  private final Sample<Plots> atRest;

  /** Null before the first boundary, and for a model with no figures. */
  private volatile @Nullable WorldState plotted;

  private long readChanges = -1;
  private long readAtNanos;

  public Plotter(SimulationHandle window) {
    this.window = window;
    atRest = new Sample<>(window, 1, this::readAtRest);
  }

  /** Asks for the first reading. It must be among the observers by now. */
  public void start() {
    atRest.renew();
  }

  /** Takes the last reading of a world whose clock has ended, on the thread that is closing it. */
  public void finish() {
    atRest.finish();
  }

  public boolean hasFigures() {
    return plotted != null;
  }

  public Route route() {
    return Route.get(
            "/api/figures",
            request -> Reply.json(atRest.freshIfPaused().orElseThrow(Sample::notYet).answer()))
        .oneAtATime(new Semaphore(1, true));
  }

  @Override
  public void tickEnded(TickTrace trace) {
    WorldState world = plotted;
    long nowNanos = System.nanoTime();
    if (world != null
        && allowance.allows(nowNanos)
        && (nowNanos - readAtNanos >= FRESH_NANOS || plots.wouldKeep(trace.tick()))) {
      read(world);
      allowance.charge(nowNanos, readAtNanos);
    }
  }

  private Sample.Taken<Plots> readAtRest(WorldState world, @Nullable Plots last) {
    if (world.changes() != readChanges) {
      read(world);
    }
    if (plots.hasFigures()) {
      plotted = world;
    } else {
      window.watch.observers.remove(this);
    }
    return new Sample.Taken<>(plots, 0);
  }

  private void read(WorldState world) {
    plots.add(world.read(view -> new Reading(world.model().figures(), view)));
    readChanges = world.changes();
    readAtNanos = System.nanoTime();
  }
}
