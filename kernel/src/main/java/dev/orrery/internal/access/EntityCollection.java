package dev.orrery.internal.access;

import dev.orrery.Entity;
import java.util.AbstractCollection;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A collection of live entities, from which a loop or a stream may remove some as it goes. */
abstract class EntityCollection extends AbstractCollection<Entity> {
  /**
   * A spliterator of unknown size, since a stream may remove entities as it goes. It never splits,
   * or a parallel stream would sometimes reach another thread and fail there.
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
