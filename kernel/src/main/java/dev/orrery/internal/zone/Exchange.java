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

  /** Why only the home node can run a colour. Of several, the first counts. */
  enum Obstacle {
    PUSH("a turn has moved another entity out of its zone, at the edge of a band"),
    STRUCTURE(
        "a turn has teleported, attached or detached an entity, or set or cancelled a timer, or"
            + " removed an entity that has an end hook"),
    FAILURE("a turn has thrown, or the turns have put out too much");

    public final String description;

    Obstacle(String description) {
      this.description = description;
    }
  }

  Band band();

  /** Trades the results of a colour. It gives the others', or null if any node has declined. */
  @Nullable List<Result<R>> tradeResults(List<Result<R>> own);

  /** Stands for {@link #tradeResults} where only the home node can run the colour. */
  void decline(Obstacle obstacle);

  /** Sends each other node the copy at its rank, and gives those that they have sent. */
  List<CellCopy> tradeCells(List<CellCopy> byRank);

  /** The home node has all cells again, and goes on alone. */
  void end();
}
