package dev.orrery;

import java.util.List;
import java.util.Map;

/**
 * What all dimensions have in common. A hook sees it as it was when the tick began, plus what its
 * own dimension has written since. A command, a view and a snapshot see it as it is.
 *
 * <p>What these methods return lasts as long as the object that it came from.
 */
public interface SharedState {
  /** The tick under way, or between ticks the last one finished. The first tick is 1. */
  long tick();

  /** The fields declared with {@link Model.Builder#shared}. Only a {@link World} may write them. */
  Fields shared();

  /**
   * The value that a parameter has in this world.
   *
   * @throws IllegalArgumentException if the model does not have the parameter
   */
  <T> T parameter(Parameter<T> parameter);

  /** The names of the scoreboard's objectives, sorted. */
  List<String> objectives();

  /**
   * The scores of one objective. Any dimension may write them.
   *
   * @throws IllegalArgumentException if there is no such objective
   */
  Scores scores(String objective);

  /** The scoreboard's teams. */
  Teams teams();

  /**
   * A storage of the world, or of this dimension. The map takes no nulls, and a loop over it
   * visits, in sorted order, the keys that it had when the loop began.
   *
   * @throws IllegalArgumentException if the storage was not declared
   */
  <V> Map<String, V> storage(Storage<V> storage);
}
