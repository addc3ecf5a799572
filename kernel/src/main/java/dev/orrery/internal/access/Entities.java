package dev.orrery.internal.access;

import dev.orrery.Entity;
import dev.orrery.Query;
import java.util.AbstractCollection;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The entities that match a query, as they are whenever a loop over them starts. */
public class Entities extends AbstractCollection<Entity> {
  private final Lease lease;
  private final Query query;

  /** A class of its own, so that the loops of ticks meet only one sort of iterator. */
  private static final class InCommand extends Entities {
    InCommand(Lease lease, Query query) {
      super(lease, query);
    }

    @Override
    public Iterator<Entity> iterator() {
      return LoggedHandle.each(super.iterator());
    }
  }

  /** Throws now, and not at the first loop, if the query does not fit the model. */
  public static Entities of(Lease lease, Query query) {
    return lease.population.undo() == null
        ? new Entities(lease, query)
        : new InCommand(lease, query);
  }

  private Entities(Lease lease, Query query) {
    lease.population.model.matching(query);
    this.lease = lease;
    this.query = query;
  }

  @Override
  public Iterator<Entity> iterator() {
    return new Cursor(lease, firstRun(lease, query));
  }

  private static Run firstRun(Lease lease, Query query) {
    lease.checkRead("a loop over entities");
    return Run.first(lease.population, query);
  }

  @Override
  public int size() {
    lease.checkRead("a count of entities");
    return lease.population.count(query);
  }

  /**
   * Of unknown size, since a stream may remove entities as it goes. It never splits, or a parallel
   * stream would reach other threads and fail, or not, by chance.
   */
  @Override
  public Spliterator<Entity> spliterator() {
    Iterator<Entity> entities = iterator();
    return new Spliterators.AbstractSpliterator<>(
        Long.MAX_VALUE, Spliterator.ORDERED | Spliterator.DISTINCT | Spliterator.NONNULL) {
      @Override
      public boolean tryAdvance(Consumer<? super Entity> action) {
        boolean more = entities.hasNext();
        if (more) {
          action.accept(entities.next());
        }
        return more;
      }

      @Override
      public @Nullable Spliterator<Entity> trySplit() {
        return null;
      }
    };
  }

  @Override
  public Stream<Entity> parallelStream() {
    return stream();
  }

  @Override
  public boolean removeIf(Predicate<? super Entity> filter) {
    boolean removed = false;
    for (Entity entity : this) {
      if (filter.test(entity)) {
        entity.remove();
        removed = true;
      }
    }
    return removed;
  }

  @Override
  public void clear() {
    removeIf(entity -> true);
  }
}
