package dev.orrery.oracle;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The pending jobs of one of the oracle's dimensions: rules 40 to 47. */
final class OracleJobs {
  /** A due tick of 0 means when it is ready. */
  record Pending(long id, long dueTick, Chore chore, boolean isAnonymous) {}

  private final OracleWorld world;
  private final String dimension;

  /** In the order of starting. */
  private final List<Pending> pending = new ArrayList<>();

  private long lastId;

  OracleJobs(OracleWorld world, String dimension, int ordinal) {
    this.world = world;
    this.dimension = dimension;
    lastId = (long) ordinal << 40;
  }

  long start(int dueTicks, Chore chore, boolean isAnonymous) {
    Scenario.Jobs rules = world.program.scenario().jobs();
    if (pending.size() >= rules.limit()) {
      throw new IllegalStateException("Too many are pending");
    }
    int delay = dueTicks == 0 ? rules.dueAfter() : dueTicks;
    pending.add(new Pending(++lastId, delay == 0 ? 0 : world.tick() + delay, chore, isAnonymous));
    world.coverage.count(Feature.JOB_STARTED);
    return lastId;
  }

  int count() {
    return pending.size();
  }

  /** Those that a tick gets, given which have ended by then. */
  List<Pending> deliveredIn(long tick, Predicate<Pending> hasEnded) {
    return pending.stream()
        .filter(job -> job.dueTick == 0 ? hasEnded.test(job) : job.dueTick <= tick)
        .toList();
  }

  /** Ends a job whose hook is next, unless it was cancelled. */
  boolean deliver(Pending job) {
    boolean isPending = end(job.id, job.chore.fails() ? "FAILED" : "DONE");
    world.coverage.countIf(isPending && job.chore.fails(), Feature.JOB_FAILED);
    world.coverage.countIf(
        isPending && job.dueTick > 0 && job.dueTick < world.tick(), Feature.JOB_OVERDUE);
    return isPending;
  }

  boolean cancel(long id) {
    return end(id, "CANCELLED");
  }

  void cancelAll(Predicate<Pending> which) {
    pending.stream().filter(which).toList().forEach(job -> cancel(job.id));
  }

  /** No save holds these. */
  void loseAnonymous() {
    pending.removeIf(Pending::isAnonymous);
  }

  private boolean end(long id, String status) {
    boolean wasPending = pending.removeIf(job -> job.id == id);
    if (wasPending) {
      world.events.add(dimension, "job " + id + " " + status);
    }
    return wasPending;
  }
}
