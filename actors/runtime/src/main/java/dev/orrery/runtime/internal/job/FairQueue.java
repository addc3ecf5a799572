package dev.orrery.runtime.internal.job;

import dev.orrery.internal.scheduler.PendingJob;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Queue;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The jobs that wait for a lane's workers. Each dimension has one line for its due jobs and one for
 * the rest, and the lines take turns, so that no flood starves another. Its lane guards it.
 */
final class FairQueue {
  private final Map<Integer, NavigableSet<PendingJob>> lines = new HashMap<>();

  /** Holds each line once. One that cancels have emptied leaves when its turn comes. */
  private final Queue<Turn> turns = new ArrayDeque<>();

  private volatile int size;

  private record Turn(int key, NavigableSet<PendingJob> line) {}

  /** Any thread may ask, with no lock. */
  boolean isEmpty() {
    return size == 0;
  }

  int size() {
    return size;
  }

  void add(PendingJob ticket) {
    int key = keyOf(ticket);
    NavigableSet<PendingJob> line = lines.get(key);
    if (line == null) {
      line = new TreeSet<>(PendingJob.BY_URGENCY);
      lines.put(key, line);
      turns.add(new Turn(key, line));
    }
    line.add(ticket);
    resize(1);
  }

  void remove(PendingJob ticket) {
    NavigableSet<PendingJob> line = lines.get(keyOf(ticket));
    if (line != null && line.remove(ticket)) {
      resize(-1);
    }
  }

  @Nullable PendingJob poll() {
    for (Turn turn = turns.poll(); turn != null; turn = turns.poll()) {
      PendingJob ticket = turn.line.pollFirst();
      if (turn.line.isEmpty()) {
        lines.remove(turn.key);
      } else {
        turns.add(turn);
      }
      if (ticket != null) {
        resize(-1);
        return ticket;
      }
    }
    return null;
  }

  void clear() {
    lines.clear();
    turns.clear();
    size = 0;
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only the holder of the lane's lock writes it.
  private void resize(int change) {
    size += change;
  }

  private static int keyOf(PendingJob ticket) {
    return 2 * ticket.ordinal() + (ticket.isDue() ? 1 : 0);
  }
}
