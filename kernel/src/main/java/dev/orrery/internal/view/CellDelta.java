package dev.orrery.internal.view;

import dev.orrery.Box;
import dev.orrery.Region;
import dev.orrery.ViewUpdate;
import dev.orrery.internal.layer.Boxes;
import dev.orrery.internal.layer.PageCopies;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a view shows of one layer now, and how that differs from before. */
record CellDelta(Shown shown, List<Region> regions, List<ViewUpdate.CellChange> cells) {
  /** The cells that a view has shown. The boxes do not overlap. */
  record Shown(List<Box> boxes, PageCopies pages) {}

  static CellDelta in(List<HostScene.Part> parts, PageCopies pages, @Nullable Shown before) {
    List<Box> boxes = new ArrayList<>();
    for (HostScene.Part each : parts) {
      // In a continuous space that wraps, two areas may reach into one cell.
      each.area()
          .cellsWithin(pages.spec().bounds())
          .ifPresent(box -> boxes.addAll(Boxes.without(box, boxes)));
    }
    List<Box> known = before == null ? List.of() : before.boxes;
    List<Region> regions = new ArrayList<>();
    List<ViewUpdate.CellChange> cells = new ArrayList<>();
    for (Box box : boxes) {
      Boxes.without(box, known).forEach(part -> regions.add(pages.read(part)));
      for (int i = 0; before != null && i < known.size(); i++) {
        box.overlap(known.get(i))
            .ifPresent(
                part ->
                    pages.forEachChange(
                        before.pages,
                        part,
                        (x, y, z, value) -> cells.add(new ViewUpdate.CellChange(x, y, z, value))));
      }
    }
    return new CellDelta(
        new Shown(List.copyOf(boxes), pages.within(boxes)),
        Collections.unmodifiableList(regions),
        Collections.unmodifiableList(cells));
  }

  boolean differsFrom(@Nullable Shown before) {
    return before == null || !cells.isEmpty() || !shown.boxes.equals(before.boxes);
  }
}
