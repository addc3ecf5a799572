package dev.orrery.internal.zone;

import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.ParallelFor;
import dev.orrery.internal.state.Contents;
import java.util.Arrays;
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

  /**
   * Runs the stage under a hook's lease. If a zone throws, only the earlier colours have run.
   *
   * @param exchange null unless the dimension spans nodes
   */
  public <R> void run(
      Contents contents,
      Lease hook,
      ParallelFor parallelFor,
      Work<R> work,
      boolean isTimed,
      @Nullable Exchange<R> exchange) {
    Partition partition = exchange == null ? null : exchange.band().partition;
    Assignment assignment =
        new Assignment(
            contents.population,
            awake.layout(),
            awake::rowsInReach,
            expectedKinds,
            parallelFor,
            partition);
    ZoneTimes times = isTimed ? awake.times.follow(assignment.layout, hook.tick()) : null;
    ColourRun.Setting<R> setting =
        new ColourRun.Setting<>(contents, assignment, hook, parallelFor, work, null, times);
    int colour = 0;
    while (exchange != null
        && colour < ZoneLayout.COLOURS
        && new DistributedColour<>(setting, exchange).run(colour)) {
      colour++;
    }
    if (partition == null || partition.rank == Partition.HOME) {
      runFrom(colour, setting);
    }
    expectedKinds = assignment.usedKinds();
  }

  /** Runs a stage in which zones see no entity but those that they spawn. */
  static void generate(
      Contents contents, ZoneLayout layout, ZoneGenerator.Hook hook, ZoneGenerator generator) {
    boolean[] noKinds = new boolean[contents.population.model.kindCount()];
    Assignment assignment =
        new Assignment(
            contents.population, layout, table -> new int[0], noKinds, hook.parallelFor(), null);
    runFrom(
        0,
        new ColourRun.Setting<>(
            contents,
            assignment,
            hook.lease(),
            hook.parallelFor(),
            hook.generation(),
            generator,
            null));
  }

  private static <R> void runFrom(int firstColour, ColourRun.Setting<R> setting) {
    for (int colour = firstColour; colour < ZoneLayout.COLOURS; colour++) {
      setting.assignment().start(colour);
      if (setting.assignment().colour.zones.length > 0) {
        ColourRun<R> run = new ColourRun<>(setting);
        run.runZones();
        run.merge();
      }
    }
  }
}
