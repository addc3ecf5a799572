package dev.orrery.internal.zone;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a stage trades with the same stage on the other nodes. All of them make the same calls in the
 * same order, and each call waits for the others.
 *
 * @param <R> what a zone's hook puts out
 */
public interface Exchange<R> {
  /** What the other nodes need of one zone's run. */
  record Result<R>(ZoneChanges changes, R output) {}

  Band band();

  /** Trades the results of a colour. It gives the others', or null if any node has declined. */
  @Nullable List<Result<R>> tradeResults(List<Result<R>> own);

  /** Stands for {@link #tradeResults} where only the home node can run the colour. */
  void decline(boolean needsWideHalos);

  /** Sends each other node the copy at its rank, and gives those that they have sent. */
  List<CellCopy> tradeCells(List<CellCopy> byRank);

  /** The home node has all cells again, and goes on alone. */
  void end();
}
