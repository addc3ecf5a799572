package dev.orrery.oracle;

import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.Job;
import dev.orrery.JobContext;
import dev.orrery.Outcome;
import dev.orrery.internal.job.Extension.JobHandle;
import dev.orrery.lua.LuaJob;
import dev.orrery.machine.Machine;
import java.util.function.BiConsumer;

/** The program's jobs, as Orrery's. */
final class RealJobs {
  record InJava(Chore chore) implements Job<Long> {
    @Override
    public Long run(JobContext context) {
      Machine machine = Machine.current();
      for (int turn = chore.key() % 8; turn > 0; turn--) {
        Machine.dawdle();
      }
      if (machine != null) {
        machine.endedJobs.add(((JobHandle) context).id().value());
      }
      if (chore.fails()) {
        throw new IllegalStateException(Realm.PLANNED);
      }
      return chore.result();
    }
  }

  record InLua(Chore chore) implements LuaJob<Long> {
    @Override
    public String function() {
      return "chore";
    }
  }

  private RealJobs() {}

  static long start(
      Dimension at, Scenario scenario, int dueTicks, Chore chore, boolean isAnonymous) {
    Job<Long> job =
        scenario.jobs().inLua() && chore.key() % 3 == 0 ? new InLua(chore) : new InJava(chore);
    if (!isAnonymous) {
      return (dueTicks == 0 ? at.startJob(job) : at.startJob(dueTicks, job)).value();
    }
    BiConsumer<Dimension, Outcome<Long>> callback =
        (later, outcome) -> deliver(later, scenario, chore, outcome);
    return (dueTicks == 0 ? at.startJob(job, callback) : at.startJob(dueTicks, job, callback))
        .value();
  }

  static void addHooks(DimensionBuilder type, Scenario scenario) {
    type.onJob(InJava.class, (at, job, outcome) -> deliver(at, scenario, job.chore, outcome));
    if (scenario.jobs().inLua()) {
      type.onJob(InLua.class, (at, job, outcome) -> deliver(at, scenario, job.chore, outcome));
    }
  }

  private static void deliver(Dimension at, Scenario scenario, Chore chore, Outcome<Long> outcome) {
    if (Machine.current() != null) {
      Machine.current().deliveredJobs.add(chore);
    }
    new Program(scenario)
        .onJob(
            new RealDimension(at, scenario),
            chore,
            outcome.status() + (outcome.succeeded() ? " " + outcome.result() : ""));
  }
}
