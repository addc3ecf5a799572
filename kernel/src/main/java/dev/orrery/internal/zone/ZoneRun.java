package dev.orrery.internal.zone;

import dev.orrery.Box;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.layer.CellBlock;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.layer.LayerSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** One zone's part of a stage: its window, from the start of the hook until it is merged. */
public final class ZoneRun {
  private final ZoneWindow window;
  private final WindowReferences references;
  private final Map<LayerSpec, List<CellBlock>> changedCells = new HashMap<>(0);

  /** Starts the zone's lease on this thread. */
  ZoneRun(ZoneWindow window, Lease hook) {
    this.window = window;
    references = new WindowReferences(window, hook);
  }

  public int zone() {
    return window.zone;
  }

  /** The window's entities and drafts of the layers, with the dimension's other contents. */
  public Contents contents() {
    return window.contents;
  }

  /** The lease on the window. */
  public Lease lease() {
    return references.lease;
  }

  /** The lease under which the hook reads what all zones share. */
  public Lease toReadWhole() {
    return references.toReadWhole;
  }

  /** The living entity with that id, wherever in the dimension it is. */
  public Optional<Entity> find(EntityId id) {
    return Optional.ofNullable(references.find(id.value()));
  }

  /** Notes what has changed, on the hook's thread, and lets go of the rest. */
  void finish() {
    window.editor.requireNotTorn();
    window.tables().forEach(table -> table.finish(window.space()));
    List<Box> inReach = window.reach().cells();
    window
        .contents
        .layers
        .layers()
        .forEach((spec, draft) -> changedCells.put(spec, draft.changesIn(inReach)));
    window.population.dropIndexes(window.space());
  }

  /** Makes the zone's other changes in the dimension, once its colour has been written back. */
  void merge(Contents dimension, EntityEditor editor) {
    changedCells.forEach(
        (spec, blocks) -> {
          LayerCells cells = Objects.requireNonNull(dimension.layers.get(spec));
          blocks.forEach(block -> cells.write(block, null));
        });
    window.editor.log.addRows(editor);
    references.settle(editor);
    window.editor.log.makeSteps(editor);
  }
}
