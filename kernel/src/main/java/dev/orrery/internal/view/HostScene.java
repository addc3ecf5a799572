package dev.orrery.internal.view;

import dev.orrery.Box;
import dev.orrery.internal.layer.LayerSpec;
import dev.orrery.internal.layer.PageCopies;
import dev.orrery.internal.model.ModelDef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What a host has of one scene, as of the last capture. */
final class HostScene {
  /** Stands for this in a view, which must not keep it in memory. */
  final Object identity = new Object();

  final String dimension;

  /** By name. A layer that the dimension lacks is missing. */
  final Map<String, PageCopies> layers = new HashMap<>();

  private final Map<String, LayerSpec> declared;
  private final List<Box> onDisk = new ArrayList<>();
  private final BitSet squaresOnDisk = new BitSet();

  // For each kind of the selection.
  private final ShownRows[] entities;
  private final int[][] starts;

  private int[] squares = {};
  private int[] found = {};

  /** An area, and where the scene lists its squares. */
  record Part(Area area, int squaresAt) {}

  HostScene(
      String dimension, Selection selection, Map<String, LayerSpec> declared, ModelDef model) {
    this.dimension = dimension;
    this.declared = declared;
    entities =
        selection.kinds().stream()
            .map(kind -> ShownRows.none(new Layout(selection, kind, model)))
            .toArray(ShownRows[]::new);
    starts = new int[entities.length][];
  }

  /** Takes the next capture, and gives its areas. */
  List<Part> update(Capture.Scene scene) {
    squaresOnDisk.clear();
    scene
        .entities()
        .forEach(rows -> Arrays.stream(rows.squaresOnDisk()).forEach(squaresOnDisk::set));
    for (int kind = 0; kind < entities.length; kind++) {
      entities[kind] = ShownRows.of(entities[kind].layout(), scene.entities().get(kind));
      starts[kind] = scene.entities().get(kind).starts();
      found = found.length > entities[kind].size() ? found : new int[2 * entities[kind].size() + 1];
    }
    onDisk.clear();
    for (Capture.Pages pages : scene.layers()) {
      PageCopies before =
          pages.isWhole()
              ? new PageCopies(Objects.requireNonNull(declared.get(pages.layer())))
              : Objects.requireNonNull(layers.get(pages.layer()));
      layers.put(pages.layer(), before.with(pages.changed(), pages.gone()));
      onDisk.addAll(pages.onDisk());
    }
    squares = scene.squares();
    List<Part> parts = new ArrayList<>();
    for (int i = 0, at = 0; i < scene.targets().length; i++, at += 1 + Math.max(squares[at], 0)) {
      parts.add(new Part(Area.at(scene.areas(), i), at));
    }
    return parts;
  }

  /**
   * Compares the entities in some areas with what a view has shown, which may be no kind at all.
   */
  KindDelta[] entitiesIn(List<Part> parts, boolean atAnyHeight, ShownRows[] before) {
    KindDelta[] deltas = new KindDelta[entities.length];
    Arrays.setAll(
        deltas,
        kind ->
            new KindDelta(
                before.length == 0 ? ShownRows.none(entities[kind].layout()) : before[kind],
                pick(kind, parts, atAnyHeight)));
    return deltas;
  }

  private ShownRows pick(int kind, List<Part> parts, boolean atAnyHeight) {
    ShownRows all = entities[kind];
    int count = 0;
    for (int i = 0; i < parts.size() && all.size() > 0; i++) {
      Area area = parts.get(i).area;
      int first = parts.get(i).squaresAt;
      if (squares[first] < 0) {
        count = all.find(area, atAnyHeight, 0, all.size(), found, count);
      }
      for (int at = first + 1; at <= first + squares[first]; at++) {
        int from = starts[kind][squares[at]];
        count = all.find(area, atAnyHeight, from, starts[kind][squares[at] + 1], found, count);
      }
    }
    return all.pick(found, count);
  }

  /** Whether any page in some areas has yet to come from the disk. */
  boolean awaitsPages(List<Part> parts) {
    return (!onDisk.isEmpty() || !squaresOnDisk.isEmpty())
        && parts.stream().anyMatch(this::awaitsPages);
  }

  private boolean awaitsPages(Part part) {
    int count = squares[part.squaresAt];
    return onDisk.stream().anyMatch(page -> part.area.cellsWithin(page).isPresent())
        || (count < 0
            ? !squaresOnDisk.isEmpty()
            : Arrays.stream(squares, part.squaresAt + 1, part.squaresAt + 1 + count)
                .anyMatch(squaresOnDisk::get));
  }
}
