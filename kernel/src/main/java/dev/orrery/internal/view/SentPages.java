package dev.orrery.internal.view;

import dev.orrery.Box;
import dev.orrery.Region;
import dev.orrery.internal.layer.LayerCells;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The version of each page of one layer that a host has, so that it is sent only the others. */
final class SentPages {
  private Map<Box, Object> versions = Map.of();
  private Map<Box, Integer> tries = Map.of();
  private boolean hasSent;

  Capture.Pages next(LayerCells layer, List<Area> areas) {
    Map<Box, LayerCells.Patch> inView = new HashMap<>();
    layer.sealPages();
    for (Area area : areas) {
      area.cellsWithin(layer.spec.bounds())
          .ifPresent(box -> layer.patchesIn(box).forEach(page -> inView.put(page.box(), page)));
    }
    Map<Box, Object> now = new HashMap<>();
    Map<Box, Integer> waiting = new HashMap<>();
    List<Region> changed = new ArrayList<>();
    inView.forEach(
        (box, page) -> {
          boolean isKnown = versions.get(box) == page.version();
          if (!isKnown
              && page.cellsInMemory() == null
              && tries.getOrDefault(box, 0) < Capture.MAX_TRIES) {
            layer.readAhead(page);
            waiting.put(box, tries.getOrDefault(box, 0) + 1);
          } else {
            now.put(box, page.version());
            if (!isKnown) {
              changed.add(layer.read(box));
            }
          }
        });
    List<Box> gone = versions.keySet().stream().filter(box -> !now.containsKey(box)).toList();
    boolean isWhole = !hasSent;
    hasSent = true;
    versions = now;
    tries = waiting;
    return new Capture.Pages(
        layer.spec.name(), isWhole, changed, gone, List.copyOf(waiting.keySet()));
  }
}
