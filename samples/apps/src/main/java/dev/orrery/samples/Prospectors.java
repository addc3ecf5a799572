package dev.orrery.samples;

import dev.orrery.DimensionBuilder;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Job;
import dev.orrery.JobContext;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.RandomStream;

/** Prospectors whose surveys run on the job workers, with random streams of their own. */
public final class Prospectors {
  public static final IntField GOLD = Field.ofInt("gold");
  public static final Kind PROSPECTOR = Kind.of("prospector", GOLD);

  private Prospectors() {}

  record Survey(EntityId prospector, int pans) implements Job<Integer> {
    @Override
    public Integer run(JobContext context) {
      RandomStream river = context.random("river");
      int nuggets = 0;
      for (int pan = 0; pan < pans && !context.isCancelled(); pan++) {
        nuggets += river.chance(0.001) ? 1 : 0;
      }
      return nuggets;
    }
  }

  /** One prospector sets out in each tick, and is paid five ticks later. */
  public static Model model() {
    return Model.builder().kinds(PROSPECTOR).dimension("valley", Prospectors::valley).build();
  }

  static void valley(DimensionBuilder valley) {
    valley.onTick(dim -> dim.startJob(5, new Survey(dim.spawn(PROSPECTOR).id(), 100_000)));
    valley.onJob(
        Survey.class,
        (dim, survey, outcome) ->
            dim.find(survey.prospector()).ifPresent(found -> found.add(GOLD, outcome.result())));
  }
}
