package dev.orrery.inspector;

import static dev.orrery.inspector.Watched.N;
import static dev.orrery.inspector.Watched.WALKER;
import static dev.orrery.inspector.Watched.model;
import static dev.orrery.inspector.Watched.spawn;
import static dev.orrery.inspector.Watched.work;

import dev.orrery.Admission;
import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Job;
import dev.orrery.JobContext;
import dev.orrery.Model;
import dev.orrery.World;
import java.util.Iterator;
import java.util.List;

/**
 * A model with known counts. In each tick "home" sends one walker to "mill", one to "fort", which
 * refuses it, and one to nowhere. It also starts a job that succeeds, and one that fails.
 */
final class Town {
  static final int WALKERS = 100;
  static final int GRIND_MILLIS = 20;

  /** A name that would be markup, or would end a label, if it were not kept as text. */
  static final String ODD = "<img src=x onerror=alert(1)>\"}\\\né😀";

  record Errand(boolean fails) implements Job<Integer> {
    @Override
    public Integer run(JobContext context) {
      if (fails) {
        throw new IllegalStateException("lost");
      }
      return 1;
    }
  }

  record Decree(boolean fails) implements Command<Void> {
    @Override
    public Void run(World world) {
      if (fails) {
        throw new IllegalStateException("vetoed");
      }
      return null;
    }
  }

  private Town() {}

  static Model build(int grindMillis) {
    return model()
        .commands(Decree.class)
        .dimension(
            "home",
            d ->
                d.onCreate(dim -> spawn(dim, WALKERS))
                    .onTick("send", Town::send)
                    .onReturn((dim, walker, refusal) -> {})
                    .onJob(Errand.class, (dim, job, outcome) -> {}))
        .dimension(
            "mill",
            d ->
                d.onTick("grind", dim -> work(grindMillis))
                    .onTick(
                        "rest",
                        dim ->
                            dim.all(WALKER)
                                .forEach(walker -> walker.add(N, dim.random("rest").nextInt(9)))))
        .dimension("fort", d -> d.admit((dim, walker, source) -> Admission.refuse("shut")))
        .dimension(ODD, d -> d.onTick(ODD, dim -> {}))
        .build();
  }

  private static void send(Dimension dim) {
    Iterator<Entity> walkers = dim.all(WALKER).iterator();
    for (String destination : List.of("mill", "fort", "nowhere")) {
      if (walkers.hasNext()) {
        walkers.next().teleportTo(destination);
      }
    }
    dim.startJob(1, new Errand(false));
    dim.startJob(1, new Errand(true));
  }
}
