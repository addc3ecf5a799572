package dev.orrery.internal.zone;

import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.ParallelFor;
import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.model.ZoneSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Runs one tick hook for all zones of a dimension, tick after tick. */
public final class Stage {
  private final ZoneSpec spec;

  /** The kinds that the hook used the last time. No result depends on this. */
  private boolean[] expectedKinds;

  /** What runs in the zones. */
  public interface Work<R> {
    /** Runs the hook for one zone, on any thread. */
    R run(ZoneRun zone);

    /** Takes the results of one colour, in order. If it throws, that colour changes nothing. */
    void accept(List<R> results);
  }

  public Stage(ZoneSpec spec, int kinds) {
    this.spec = spec;
    expectedKinds = new boolean[kinds];
    Arrays.fill(expectedKinds, true);
  }

  /** Runs the stage under a hook's lease. If a zone throws, only the earlier colours have run. */
  public <R> void run(Contents contents, Lease hook, ParallelFor parallelFor, Work<R> work) {
    Population whole = contents.population;
    Assignment assignment =
        new Assignment(whole, new ZoneLayout(spec, contents), expectedKinds, parallelFor);
    for (int colour = 0; colour < ZoneLayout.COLOURS; colour++) {
      assignment.start(colour);
      // It builds the index of the timers, which the zones then only read.
      whole.timers.firstDueTick();
      runColour(contents, assignment, hook, parallelFor, work);
    }
    expectedKinds = assignment.usedKinds();
  }

  private <R> void runColour(
      Contents contents, Assignment assignment, Lease hook, ParallelFor parallelFor, Work<R> work) {
    int[] zones = assignment.colour.zones;
    ZoneIds entityIds = new ZoneIds("entity", contents, contents.spawnCount, zones);
    ZoneIds timerIds = new ZoneIds("timer", contents, contents.timerCount, zones);
    ZoneRun[] runs = new ZoneRun[zones.length];
    List<R> results = new ArrayList<>(Collections.nCopies(zones.length, null));
    parallelFor.run(
        zones.length,
        i -> {
          ZoneWindow window =
              new ZoneWindow(
                  contents, assignment, zones[i], entityIds.source(i), timerIds.source(i));
          ZoneRun run = new ZoneRun(window, hook);
          try {
            results.set(i, work.run(run));
          } finally {
            run.lease().end();
          }
          run.finish();
          runs[i] = run;
        });
    work.accept(results);
    EntityEditor editor = hook.editor("a dimension");
    editor.change(
        () -> {
          contents.population.dropIndexes(spec.space());
          assignment.writeBack();
          contents.spawnCount = entityIds.finish();
          contents.timerCount = timerIds.finish();
          for (ZoneRun run : runs) {
            run.merge(contents, editor);
          }
        });
  }
}
