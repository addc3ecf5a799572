package dev.orrery.internal.zone;

import dev.orrery.internal.entity.EntityEditor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a colour on all nodes of a dimension at once. It takes two trades: first of what changes the
 * rows' order, which all nodes repeat, and then of the cells in the halos.
 *
 * <p>If any node cannot do its part, no node keeps anything of the colour. The home node then gets
 * all cells, and runs the colour again by itself. So an error is always the one that a single node
 * would give.
 */
record DistributedColour<R>(ColourRun.Setting<R> stage, Exchange<R> exchange) {
  private static final Logger LOG = LoggerFactory.getLogger(DistributedColour.class);

  /** Says whether the colour has run. If not, the dimension no longer spans nodes. */
  boolean run(int colour) {
    Assignment assignment = stage.assignment();
    ColourRun<R> run = null;
    List<Exchange.Result<R>> own = null;
    Exchange.Obstacle obstacle = Exchange.Obstacle.PUSH;
    try {
      assignment.start(colour);
      if (!assignment.colour.reachesBeyondHalo()) {
        obstacle = Exchange.Obstacle.STRUCTURE;
        run = new ColourRun<>(stage);
        run.runZones();
        own = run.ownResults();
      }
    } catch (Throwable thrown) {
      obstacle = Exchange.Obstacle.FAILURE;
      LOG.debug("a zone has failed, so its colour runs again on one node", thrown);
    }
    // The copies would differ if this were cut short.
    stage.editor().beginChange();
    boolean hasRun = false;
    if (run == null || own == null) {
      exchange.decline(obstacle);
    } else {
      hasRun = merge(run, exchange.tradeResults(own));
    }
    if (!hasRun) {
      recall();
    }
    stage.editor().endChange();
    return hasRun;
  }

  private boolean merge(ColourRun<R> run, @Nullable List<Exchange.Result<R>> others) {
    if (others != null) {
      others.forEach(run::add);
      run.merge();
      trade(run.cellsForOthers(exchange.band().partition.count()));
    }
    return others != null;
  }

  private void recall() {
    Partition partition = exchange.band().partition;
    List<CellCopy> byRank = new ArrayList<>(Collections.nCopies(partition.count(), CellCopy.NONE));
    if (partition.rank != Partition.HOME) {
      byRank.set(Partition.HOME, exchange.band().copy(stage.assignment()));
    }
    trade(byRank);
    exchange.end();
    stage.assignment().runAllZones();
  }

  private void trade(List<CellCopy> byRank) {
    Assignment assignment = stage.assignment();
    EntityEditor editor = stage.editor();
    for (CellCopy copy : exchange.tradeCells(byRank)) {
      copy.writeTo(stage.contents(), editor, assignment.layout.spec, assignment);
    }
  }
}
