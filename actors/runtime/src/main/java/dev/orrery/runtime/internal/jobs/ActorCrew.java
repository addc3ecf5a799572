package dev.orrery.runtime.internal.jobs;

import dev.orrery.internal.desk.Crew;
import dev.orrery.internal.desk.LiveTicket;
import dev.orrery.internal.job.Service;
import dev.orrery.runtime.internal.watch.LaneLoad;
import dev.orrery.runtime.internal.watch.Watch;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.pekko.actor.typed.Behavior;
import org.jspecify.annotations.Nullable;

/** The worker actors of one simulation. A lane is made for its first job. */
public final class ActorCrew implements Crew {
  private final Site site;
  private final Watch watch;

  /** There are one or two, so a list is the quickest to search. */
  private volatile List<Lane> lanes = List.of();

  private boolean dismissed;

  /** What workers need from their runtime. Any thread may call it. */
  public interface Site {
    /** Spawns an actor on the job threads, with a number after its name. */
    void spawn(String name, Behavior<?> worker);

    /** Runs a check again and again, until the result is cancelled. */
    Future<?> every(long periodNanos, Runnable check);

    /** Passes on what struck a worker outside any job. */
    void report(Throwable thrown);
  }

  public ActorCrew(Site site, Watch watch) {
    this.site = site;
    this.watch = watch;
  }

  public LaneLoad loadOf(Service service) {
    Lane lane = find(service);
    return lane == null ? new LaneLoad(service.lane(), 0, 0, service.workers()) : lane.load();
  }

  @Override
  public void launch(LiveTicket ticket) {
    Lane lane = find(ticket.service());
    lane = lane == null ? open(ticket.service()) : lane;
    if (lane != null) {
      lane.add(ticket);
    }
  }

  @Override
  public void withdraw(LiveTicket ticket) {
    Lane lane = find(ticket.service());
    if (lane != null) {
      lane.remove(ticket);
    }
  }

  @Override
  public void dismiss() {
    synchronized (this) {
      dismissed = true;
    }
    lanes.forEach(Lane::close);
  }

  /** Once it is dismissed: when the last worker will have stopped. */
  public CompletableFuture<?> whenGone() {
    return CompletableFuture.allOf(
        lanes.stream().map(lane -> lane.ended).toArray(CompletableFuture<?>[]::new));
  }

  /** The jobs that workers hold. */
  public List<LiveTicket> running() {
    return lanes.stream().flatMap(lane -> lane.running().stream()).toList();
  }

  private @Nullable Lane find(Service service) {
    for (Lane lane : lanes) {
      if (lane.service == service) {
        return lane;
      }
    }
    return null;
  }

  private synchronized @Nullable Lane open(Service service) {
    if (!dismissed && find(service) == null) {
      lanes = Stream.concat(lanes.stream(), Stream.of(new Lane(service, site, watch))).toList();
    }
    return find(service);
  }
}
