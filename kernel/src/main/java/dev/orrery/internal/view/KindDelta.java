package dev.orrery.internal.view;

import dev.orrery.Field;
import dev.orrery.ViewUpdate;
import dev.orrery.ViewedEntity;
import java.util.AbstractList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.ToIntFunction;

/** How what a view shows of one kind differs from before. Its lists make their elements on use. */
final class KindDelta {
  final ShownRows now;
  private final ShownRows before;

  /** For each change, its position before and now. From the end, the position of each entry. */
  private final int[] pairs;

  private final int[] departures;
  private int changes;
  private int entries;

  KindDelta(ShownRows before, ShownRows now) {
    this.before = before;
    this.now = now;
    pairs = new int[2 * now.size()];
    boolean[] stays = new boolean[before.size()];
    int[] index = null;
    // Most are in the order that they had, so the next is tried before any search.
    for (int i = 0, next = 0; i < now.size(); i++) {
      int then = next;
      if (next == before.size() || before.idAt(next) != now.idAt(i)) {
        index = index == null ? before.indexIds() : index;
        then = before.positionOf(now.idAt(i), index);
      }
      if (then < 0) {
        pairs[pairs.length - ++entries] = i;
      } else {
        next = then + 1;
        stays[then] = true;
        pairs[2 * changes] = then;
        pairs[2 * changes + 1] = i;
        changes += before.holdsTheSame(then, now, i) ? 0 : 1;
      }
    }
    departures = new int[before.size() - (now.size() - entries)];
    for (int i = 0, gone = 0; gone < departures.length; i++) {
      if (!stays[i]) {
        departures[gone++] = i;
      }
    }
  }

  boolean isEmpty() {
    return changes + entries + departures.length == 0;
  }

  static List<ViewedEntity> left(KindDelta[] kinds) {
    return new Joined<>(kinds, kind -> kind.departures.length) {
      @Override
      ViewedEntity elementOf(KindDelta kind, int index) {
        return kind.before.copyOf(kind.departures[index]);
      }
    };
  }

  static List<ViewedEntity> entered(KindDelta[] kinds) {
    return new Joined<>(kinds, kind -> kind.entries) {
      @Override
      ViewedEntity elementOf(KindDelta kind, int index) {
        return kind.now.copyOf(kind.pairs[kind.pairs.length - 1 - index]);
      }
    };
  }

  static List<ViewUpdate.Change> changed(KindDelta[] kinds) {
    return new Joined<>(kinds, kind -> kind.changes) {
      @Override
      ViewUpdate.Change elementOf(KindDelta kind, int index) {
        return new Change(kind, 2 * index);
      }
    };
  }

  private record Change(KindDelta kind, int pair) implements ViewUpdate.Change {
    @Override
    public EntityCopy before() {
      return kind.before.copyOf(kind.pairs[pair]);
    }

    @Override
    public EntityCopy after() {
      return kind.now.copyOf(kind.pairs[pair + 1]);
    }

    @Override
    public List<Field> fields() {
      return after().fieldsThatDifferFrom(before());
    }

    @Override
    public String toString() {
      return before() + " became " + after();
    }
  }

  /** One of the three lists, of all kinds in turn. */
  private abstract static class Joined<T> extends AbstractList<T> implements RandomAccess {
    private final KindDelta[] kinds;
    private final int[] starts;

    Joined(KindDelta[] kinds, ToIntFunction<KindDelta> sizeOf) {
      this.kinds = kinds;
      starts = new int[kinds.length + 1];
      for (int i = 0; i < kinds.length; i++) {
        starts[i + 1] = starts[i] + sizeOf.applyAsInt(kinds[i]);
      }
    }

    abstract T elementOf(KindDelta kind, int index);

    @Override
    public T get(int index) {
      Objects.checkIndex(index, size());
      int kind = 0;
      while (starts[kind + 1] <= index) {
        kind++;
      }
      return elementOf(kinds[kind], index - starts[kind]);
    }

    /** That of all other lists is compiled for too many of them to be quick. */
    @Override
    public Iterator<T> iterator() {
      return new Iterator<>() {
        private int index;

        @Override
        public boolean hasNext() {
          return index < size();
        }

        @Override
        public T next() {
          if (!hasNext()) {
            throw new NoSuchElementException();
          }
          return get(index++);
        }
      };
    }

    @Override
    public int size() {
      return starts[kinds.length];
    }
  }
}
