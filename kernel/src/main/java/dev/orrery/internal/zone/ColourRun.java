package dev.orrery.internal.zone;

import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.ParallelFor;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.state.Contents;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One run of the zones of one colour. Nothing changes in the whole until {@link #merge}. */
final class ColourRun<R> {
  private final Setting<R> stage;
  private final Assignment assignment;
  private final int[] zones;
  private final long[] keys;
  private final ZoneIds entityIds;
  private final ZoneIds timerIds;

  // By the zone's place in the colour. Each has a run here, or changes from another node.
  private final @Nullable ZoneRun[] runs;
  private final @Nullable ZoneChanges[] remote;
  private final List<R> results;

  /**
   * What all colours of a stage have in common.
   *
   * @param generator null unless the zones are being generated
   * @param times null unless they are timed
   */
  record Setting<R>(
      Contents contents,
      Assignment assignment,
      Lease hook,
      ParallelFor parallelFor,
      Stage.Work<R> work,
      @Nullable ZoneGenerator generator,
      @Nullable ZoneTimes times) {
    EntityEditor editor() {
      return hook.editor("a dimension");
    }
  }

  /** For the colour that the assignment has started. */
  ColourRun(Setting<R> stage) {
    this.stage = stage;
    assignment = stage.assignment;
    zones = assignment.colour.zones;
    keys = Arrays.stream(zones).mapToLong(assignment.layout::keyOf).toArray();
    ZoneGenerator generator = stage.generator;
    Contents contents = stage.contents;
    long entities =
        generator == null ? contents.counters.entities : generator.countOf(ZoneIds.ENTITY);
    long timers = generator == null ? contents.counters.timers : generator.countOf(ZoneIds.TIMER);
    entityIds = new ZoneIds(ZoneIds.ENTITY, contents, entities, keys, generator == null);
    timerIds = new ZoneIds(ZoneIds.TIMER, contents, timers, keys, generator == null);
    runs = new ZoneRun[zones.length];
    remote = new ZoneChanges[zones.length];
    results = new ArrayList<>(Collections.nCopies(zones.length, null));
  }

  /** Runs the hook for the zones that run on this node. */
  void runZones() {
    // It builds the index of the timers, which the zones then only read.
    assignment.whole.timers.firstDueTick();
    int[] own =
        IntStream.range(0, zones.length).filter(i -> assignment.colour.runs(zones[i])).toArray();
    stage.parallelFor.run(own.length, i -> runZone(own[i]));
  }

  private void runZone(int place) {
    ZoneWindow window =
        new ZoneWindow(
            stage.contents,
            assignment,
            zones[place],
            entityIds.source(place),
            timerIds.source(place),
            stage.generator != null);
    ZoneRun run = new ZoneRun(window, stage.hook);
    long startNanos = System.nanoTime();
    try {
      results.set(place, stage.work.run(run));
    } finally {
      run.lease().end();
    }
    run.finish(System.nanoTime() - startNanos);
    runs[place] = run;
  }

  /** The results for other nodes, or null if a zone has done what only one node can repeat. */
  @Nullable List<Exchange.Result<R>> ownResults() {
    List<Exchange.Result<R>> own = new ArrayList<>();
    for (int place = 0; place < zones.length; place++) {
      ZoneRun run = runs[place];
      if (run != null) {
        ZoneChanges changes = run.changes();
        if (changes == null) {
          return null;
        }
        own.add(new Exchange.Result<>(changes, results.get(place)));
      }
    }
    return own;
  }

  /** Takes the result of a zone that another node has run. */
  void add(Exchange.Result<R> result) {
    int place = Arrays.binarySearch(zones, result.changes().zone());
    remote[place] = result.changes();
    results.set(place, result.output());
  }

  /** Hands over the results of all zones, and makes their changes in the whole. */
  void merge() {
    stage.work.accept(results);
    EntityEditor editor = stage.editor();
    editor.change(
        () -> {
          if (stage.generator != null) {
            stage.generator.noteGenerated(keys, entityIds.finish(), timerIds.finish());
            mergeEach(editor);
          } else {
            assignment.writeBack();
            mergeEach(editor);
            stage.contents.counters.entities = entityIds.finish();
            stage.contents.counters.timers = timerIds.finish();
          }
        });
  }

  private void mergeEach(EntityEditor editor) {
    for (int place = 0; place < zones.length; place++) {
      ZoneRun run = runs[place];
      long nanos;
      if (run != null) {
        run.merge(stage.contents, editor);
        nanos = run.nanos();
      } else {
        ZoneChanges changes = Objects.requireNonNull(remote[place]);
        changes.applyTo(assignment, editor, entityIds.source(place));
        nanos = changes.nanos();
      }
      if (stage.times != null) {
        stage.times.add(zones[place], nanos);
      }
    }
  }

  /** The cells that each of that many nodes needs, once they have been merged here. */
  List<CellCopy> cellsForOthers(int nodes) {
    List<CellCopy.Builder> byRank =
        IntStream.range(0, nodes).mapToObj(rank -> new CellCopy.Builder(stage.contents)).toList();
    Arrays.stream(runs).filter(Objects::nonNull).forEach(run -> run.addHaloUpdates(byRank));
    return byRank.stream().map(copy -> copy.build(assignment.layout.spec, assignment)).toList();
  }
}
