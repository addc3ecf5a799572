package dev.orrery.internal.shard;

import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.LongMap;

/** Where entities were last found. An id is in one place, so no result depends on these. */
public final class LocationHints {
  /** Above any likely number of players, so that the hints are seldom forgotten. */
  private static final int MAX_HINTS = 1 << 20;

  private LongMap ordinals = new LongMap();

  /** The ordinal of the dimension that last held an entity, or else of the one that made it. */
  public int likelyHolderOf(long id) {
    long hint = ordinals.get(id);
    return hint == LongMap.ABSENT ? Ids.ordinalOf(id) : (int) hint;
  }

  public void put(long id, int ordinal) {
    ordinals = ordinals.size() < MAX_HINTS ? ordinals : new LongMap();
    ordinals.put(id, ordinal);
  }
}
