package dev.orrery.internal.zone;

import dev.orrery.internal.base.Ids;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.state.Contents;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gives the zones of one colour their ids of one sort, with no order among them.
 *
 * <p>A zone takes its ids from a block that it has set aside. Beyond that, the zones share the
 * numbers after the dimension's count in turn. That wastes as many numbers as there are zones for
 * each id, so a zone that has used ids gets a new block when its own runs low.
 */
final class ZoneIds {
  static final String ENTITY = "entity";
  static final String TIMER = "timer";

  /** A block starts at a multiple of this, and leaves out its last number. */
  private static final long BLOCK = 1 << 16;

  private static final long LOW = BLOCK / 4;

  private final String sort;
  private final int ordinal;
  private final @Nullable KeyedRows reserved;
  private final long count;
  private final Source[] sources;

  /** The ids of one zone, for its thread. */
  final class Source {
    private final long zone;
    private final int place;
    private @Nullable String key;
    private long next;
    private long end;
    private long sharedOnes;

    private Source(long zone, int place) {
      this.zone = zone;
      this.place = place;
    }

    long nextId() {
      if (key == null && reserved != null) {
        key = sort + " " + zone;
        int row = reserved.find(key);
        next = row == KeyedRows.ABSENT ? 0 : reserved.numberAt(row);
        end = row == KeyedRows.ABSENT ? 0 : next | (BLOCK - 1);
      }
      return Ids.of(
          ordinal, next < end ? next++ : count + 1 + place + sources.length * sharedOnes++);
    }
  }

  /**
   * {@code count} is the greatest number that the dimension has given out or set aside. Zones that
   * run only once have no use for blocks.
   */
  ZoneIds(String sort, Contents contents, long count, long[] zones, boolean reserves) {
    this.sort = sort;
    this.count = count;
    ordinal = contents.ordinal;
    reserved = reserves ? contents.reservedIds() : null;
    sources = new Source[zones.length];
    Arrays.setAll(sources, place -> new Source(zones[place], place));
  }

  /** The source of the zone at a place in the colour. */
  Source source(int place) {
    return sources[place];
  }

  /** Stores what each zone has left, and returns the dimension's new count. */
  long finish() {
    long shared = Arrays.stream(sources).mapToLong(source -> source.sharedOnes).max().orElse(0);
    long last = count + shared * sources.length;
    for (Source source : sources) {
      if (reserved != null && source.key != null) {
        if (source.end - source.next < LOW && last + 2 * BLOCK < Ids.MAX_NUMBER) {
          source.next = (last | (BLOCK - 1)) + 1;
          last = source.next + BLOCK - 1;
        }
        reserved.put(source.key, source.next == 0 ? null : (Object) source.next, null);
      }
    }
    return Math.min(last, Ids.MAX_NUMBER);
  }
}
