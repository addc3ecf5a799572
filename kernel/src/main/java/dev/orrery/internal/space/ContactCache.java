package dev.orrery.internal.space;

import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.entity.SpaceTable;
import java.util.Arrays;

/**
 * Where the edges of one table's entities lead, as searches have found it. Following a stored edge
 * takes three look-ups in hash tables, and following one here takes none.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>A row's entry is dropped when an edge of its entity changes. All entries of the network are
 *       when an entity with edges comes, goes or changes its row.
 *   <li>Only a hook's own thread adds entries, and never under an undo log. So readers share them
 *       with no lock, and a rollback leaves none that is wrong.
 * </ul>
 */
final class ContactCache extends SpaceTable {
  private static final int MAX_EDGES = 1 << 30;
  private static final int STRIDE = 3;
  private static final int FEW_EDGES = 64;

  private final NetworkState network;

  /** For each row: the version when it was entered, its first edge, and their count. */
  private int[] entries = {};

  private long[] addresses = {};
  private double[] weights = {};
  private int used;

  /** How many of the used edges are those of dropped entries. */
  private int unused;

  private int version = 1;

  ContactCache(NetworkState network, EntityTable table) {
    super(network.def, table);
    this.network = network;
  }

  /** Gives a search the contacts of a row, and says whether they were known. */
  boolean replay(int row, ContactSearch search) {
    if (!has(row)) {
      return false;
    }
    search.takeAll(addresses, weights, entries[STRIDE * row + 1], entries[STRIDE * row + 2]);
    return true;
  }

  /** Whether a row's contacts are known, and so few that reading them all beats a look-up. */
  boolean hasFew(int row) {
    return has(row) && entries[STRIDE * row + 2] <= FEW_EDGES;
  }

  /** The weight of the edge from a row whose contacts are known, or NaN if it has none to there. */
  double weight(int row, long to) {
    int first = entries[STRIDE * row + 1];
    for (int edge = first; edge < first + entries[STRIDE * row + 2]; edge++) {
      if (addresses[edge] == to) {
        return weights[edge];
      }
    }
    return Double.NaN;
  }

  private boolean has(int row) {
    return row < entries.length / STRIDE && entries[STRIDE * row] == version;
  }

  /** Keeps all contacts of a row. */
  void put(int row, long[] found, double[] theirWeights, int count) {
    if (unused > used / 2 + table.rows.size() || used > MAX_EDGES - count) {
      clear();
    }
    if (row >= MAX_EDGES / STRIDE || count > MAX_EDGES) {
      return;
    }
    if (row >= entries.length / STRIDE) {
      int rows =
          Math.min(Buckets.capacityFor(Math.min(table.rows.size(), MAX_EDGES)), MAX_EDGES / STRIDE);
      entries = Arrays.copyOf(entries, STRIDE * rows);
    }
    if (addresses.length - used < count) {
      addresses = Arrays.copyOf(addresses, Buckets.capacityFor(used + count));
      weights = Arrays.copyOf(weights, addresses.length);
    }
    System.arraycopy(found, 0, addresses, used, count);
    System.arraycopy(theirWeights, 0, weights, used, count);
    entries[STRIDE * row] = version;
    entries[STRIDE * row + 1] = used;
    entries[STRIDE * row + 2] = count;
    used += count;
  }

  void drop(int row) {
    if (has(row)) {
      entries[STRIDE * row] = 0;
      unused += entries[STRIDE * row + 2];
    }
  }

  void clear() {
    used = 0;
    unused = 0;
    if (++version == Integer.MAX_VALUE) {
      Arrays.fill(entries, 0);
      version = 1;
    }
  }

  @Override
  protected void entered(int row) {
    drop(row);
    network.noteMove(RowAddress.of(table.number, row));
  }

  @Override
  protected void leaving(int row) {
    entered(row);
  }

  @Override
  protected void shifted(int from, int to) {
    drop(from);
    entered(to);
  }
}
