package dev.orrery.samples;

import dev.orrery.DimensionBuilder;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.ValueField;
import dev.orrery.lua.AsyncEngine;
import dev.orrery.lua.LuaJob;
import dev.orrery.lua.LuaSource;

/** Surveyors climb hills in Lua, over heights that Java works out. The manual quotes it. */
public final class Surveyors {
  public static final ValueField<Summit> SUMMIT =
      Field.ofValue("summit", Summit.class, new Summit(0, 0));
  public static final Kind CAIRN = Kind.of("cairn", SUMMIT);

  private Surveyors() {}

  /** The top of a hill. */
  public record Summit(int x, double height) {}

  record Climb(long from) implements LuaJob<Summit> {
    @Override
    public String function() {
      return "climb";
    }
  }

  /** One surveyor sets out in each tick, and a cairn marks its summit three ticks later. */
  public static Model model() {
    AsyncEngine engine =
        new AsyncEngine()
            .function("height", arguments -> height(arguments.get(0, Integer.class)))
            .preload(LuaSource.resource(Surveyors.class, "climb.lua"));
    return Model.builder()
        .with(engine::addTo)
        .kinds(CAIRN)
        .dimension("hills", Surveyors::hills)
        .build();
  }

  static void hills(DimensionBuilder hills) {
    hills.onTick(dim -> dim.startJob(3, new Climb(100 * dim.tick())));
    hills.onJob(
        Climb.class, (dim, climb, outcome) -> dim.spawn(CAIRN).set(SUMMIT, outcome.result()));
  }

  static double height(int x) {
    return 40 * StrictMath.sin(x / 50.0) + 10 * StrictMath.sin(x / 7.0);
  }
}
