package dev.orrery.internal.zone;

import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.ParallelFor;
import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.entity.EntityEditor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one tick hook for all zones of a dimension, tick after tick. */
public final class Stage {
  private final AwakeZones awake;

  /** The kinds that the hook used the last time. No result depends on this. */
  private boolean[] expectedKinds;

  /** What runs in the zones. */
  public interface Work<R> {
    /** Runs the hook for one zone, on any thread. */
    R run(ZoneRun zone);

    /** Takes the results of one colour, in order. If it throws, that colour changes nothing. */
    void accept(List<R> results);
  }

  public Stage(AwakeZones awake, int kinds) {
    this.awake = awake;
    expectedKinds = new boolean[kinds];
    Arrays.fill(expectedKinds, true);
  }

  /** Runs the stage under a hook's lease. If a zone throws, only the earlier colours have run. */
  public <R> void run(
      Contents contents, Lease hook, ParallelFor parallelFor, Work<R> work, boolean isTimed) {
    Assignment assignment =
        new Assignment(
            contents.population, awake.layout(), awake::rowsInReach, expectedKinds, parallelFor);
    Work<R> each = isTimed ? awake.times.timing(work, assignment.layout, hook.tick()) : work;
    new Run<>(contents, assignment, hook, parallelFor, each, null).allColours();
    expectedKinds = assignment.usedKinds();
  }

  /** Runs a stage in which zones see no entity but those that they spawn. */
  static void generate(
      Contents contents, ZoneLayout layout, ZoneGenerator.Hook hook, ZoneGenerator generator) {
    boolean[] noKinds = new boolean[contents.population.model.kindCount()];
    Assignment assignment =
        new Assignment(
            contents.population, layout, table -> new int[0], noKinds, hook.parallelFor());
    new Run<>(contents, assignment, hook.lease(), hook.parallelFor(), hook.generation(), generator)
        .allColours();
  }

  /** One run of a stage. It has a generator if its zones are being generated. */
  private record Run<R>(
      Contents contents,
      Assignment assignment,
      Lease hook,
      ParallelFor parallelFor,
      Work<R> work,
      @Nullable ZoneGenerator generator) {
    void allColours() {
      for (int colour = 0; colour < ZoneLayout.COLOURS; colour++) {
        assignment.start(colour);
        // It builds the index of the timers, which the zones then only read.
        contents.population.timers.firstDueTick();
        if (assignment.colour.zones.length > 0) {
          currentColour();
        }
      }
    }

    private void currentColour() {
      int[] zones = assignment.colour.zones;
      long[] keys = Arrays.stream(zones).mapToLong(assignment.layout::keyOf).toArray();
      boolean generates = generator != null;
      long entities = generator == null ? contents.spawnCount : generator.countOf(ZoneIds.ENTITY);
      long timers = generator == null ? contents.timerCount : generator.countOf(ZoneIds.TIMER);
      ZoneIds entityIds = new ZoneIds(ZoneIds.ENTITY, contents, entities, keys, !generates);
      ZoneIds timerIds = new ZoneIds(ZoneIds.TIMER, contents, timers, keys, !generates);
      ZoneRun[] runs = new ZoneRun[zones.length];
      List<R> results = new ArrayList<>(Collections.nCopies(zones.length, null));
      parallelFor.run(
          zones.length,
          i -> {
            ZoneWindow window =
                new ZoneWindow(
                    contents,
                    assignment,
                    zones[i],
                    entityIds.source(i),
                    timerIds.source(i),
                    generates);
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
            if (generator != null) {
              generator.noteGenerated(keys, entityIds.finish(), timerIds.finish());
            } else {
              assignment.writeBack();
              contents.spawnCount = entityIds.finish();
              contents.timerCount = timerIds.finish();
            }
            for (ZoneRun run : runs) {
              run.merge(contents, editor);
            }
          });
    }
  }
}
