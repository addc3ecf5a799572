package dev.orrery.internal.view;

import dev.orrery.Box;
import dev.orrery.internal.layer.LayerSpec;
import dev.orrery.internal.layer.PageCopies;
import dev.orrery.internal.model.ModelDef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** What a host has of one scene, as of the last capture. */
final class HostScene {
  /** Stands for this in a view, which must not keep it in memory. */
  final Object identity = new Object();

  final String dimension;
  final SceneEntities entities;

  /** By name. A layer that the dimension lacks is missing. */
  final Map<String, PageCopies> layers = new HashMap<>();

  private final Map<String, LayerSpec> declared;
  private final List<Box> onDisk = new ArrayList<>();

  HostScene(
      String dimension, Selection selection, Map<String, LayerSpec> declared, ModelDef model) {
    this.dimension = dimension;
    this.declared = declared;
    entities = new SceneEntities(selection, model);
  }

  /** Takes the next capture, and gives its areas. */
  List<Area> update(Capture.Scene scene) {
    List<Area> areas =
        IntStream.range(0, scene.targets().length)
            .mapToObj(i -> Area.at(scene.areas(), i))
            .toList();
    entities.update(scene.entities(), areas);
    onDisk.clear();
    for (Capture.Pages pages : scene.layers()) {
      PageCopies before =
          pages.isWhole()
              ? new PageCopies(Objects.requireNonNull(declared.get(pages.layer())))
              : Objects.requireNonNull(layers.get(pages.layer()));
      layers.put(pages.layer(), before.with(pages.changed(), pages.gone()));
      onDisk.addAll(pages.onDisk());
    }
    return areas;
  }

  /** Whether any page in some areas has yet to come from the disk. */
  boolean awaitsPages(List<Area> areas) {
    return !onDisk.isEmpty()
        && onDisk.stream()
            .anyMatch(page -> areas.stream().anyMatch(area -> area.cellsWithin(page).isPresent()));
  }
}
