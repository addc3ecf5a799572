package dev.orrery.internal.teleport;

import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.state.Contents;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects the travellers that leave one dimension in one tick. */
public final class Departures {
  private final Contents contents;
  private final String source;
  private final Map<String, Packing> byDestination = new LinkedHashMap<>();
  private long count;

  private record Packing(TeleportBatch batch, TreeCopy copier) {}

  public Departures(Contents contents, String source) {
    this.contents = contents;
    this.source = source;
  }

  /** Copies the tree at an address into the batch for a destination. */
  public void add(String destination, long root) {
    Packing packing = byDestination.get(destination);
    if (packing == null) {
      TeleportBatch batch =
          new TeleportBatch(
              contents.ordinal, source, destination, new Population(contents.population.model));
      packing =
          new Packing(batch, new TreeCopy(contents.population, batch.travellers, ref -> -ref));
      byDestination.put(destination, packing);
    }
    packing.batch.add(packing.copier.copy(root), count++);
    UndoLog undo = contents.population.undo();
    // A command's batches are its own, and are dropped with it.
    if (undo != null && undo.isForMessages()) {
      TeleportBatch batch = packing.batch;
      undo.onRollback(() -> removeLastOf(batch));
    }
  }

  private void removeLastOf(TeleportBatch batch) {
    count--;
    batch.removeLast();
    if (batch.treeCount() == 0) {
      byDestination.remove(batch.destination);
    }
  }

  /** Hands over the batches, and starts afresh. */
  public List<TeleportBatch> take() {
    if (count == 0) {
      return List.of();
    }
    List<TeleportBatch> batches = byDestination.values().stream().map(Packing::batch).toList();
    byDestination.clear();
    count = 0;
    return batches;
  }
}
