package dev.orrery;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a whole world between two ticks. Reading never changes the result of a run. */
public interface WorldView extends SharedState {

  /** The seed of every random stream. */
  long seed();

  /** All dimensions, in the order of their ordinals. */
  List<DimensionView> dimensions();

  /** The names of all dimensions, in the order of their ordinals. */
  default List<String> dimensionNames() {
    return dimensions().stream().map(DimensionView::name).toList();
  }

  /**
   * The name of the dimension that an entity is in, if it is in the world. It asks each dimension
   * in turn to {@linkplain DimensionView#find find} it.
   */
  default Optional<String> locate(EntityId id) {
    return dimensions().stream()
        .filter(each -> each.find(id).isPresent())
        .map(DimensionView::name)
        .findFirst();
  }

  /**
   * The dimension of that name.
   *
   * @throws IllegalArgumentException if there is none
   */
  DimensionView dimension(String name);

  /** How many entities match, in all dimensions. */
  long count(Query query);

  /**
   * Works out the world's {@linkplain Model.Builder#figure(String,
   * java.util.function.ToDoubleFunction) figures}, in the order of declaration. If one figure
   * throws, {@code get} still gives the others, but reading that one, or all values, throws {@link
   * IllegalStateException}.
   */
  Map<String, Double> figures();

  /**
   * Works out one dimension's {@linkplain DimensionBuilder#figure figures}, in the order of
   * declaration. A figure that throws is treated as in {@link #figures()}.
   */
  Map<String, Double> figures(String dimension);

  /** How many jobs have started, and are neither delivered nor cancelled, in all dimensions. */
  long pendingJobs();

  /**
   * Whether a simulation that started from this state would go on exactly. It would not if
   * anonymous jobs are pending, or were when the world was saved or closed, or if a script's
   * variable holds what cannot be saved, such as a coroutine. The log then names that variable.
   */
  boolean isExact();

  /**
   * A hash of the world's state, as 16 hex digits. It leaves out which dimensions sleep, and the
   * wording of failures. It takes one pass over the world, on the caller's thread.
   */
  String stateHash();

  /** The part of {@link #stateHash()} that covers one dimension, to find where two runs differ. */
  String stateHash(String dimension);
}
