package dev.orrery.cluster.internal.protocol;

import dev.orrery.internal.snapshot.WorldSnapshot;
import dev.orrery.internal.tick.DimensionEntry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the leader says to a node as a whole. */
public sealed interface ToNode<R> extends Message<R> {
  /**
   * Asks whether a node will take part in a world that is described thus. It is of no term, and
   * never changes.
   */
  record Greet(String from, List<String> description, List<String> takenNames)
      implements ToNode<Reply.Greeting> {}

  /** Ends the node's term, and begins this message's. */
  record StartTerm() implements ToNode<NodeState> {}

  /**
   * What a node knows of the run.
   *
   * @param sender tells its host's input from any other
   * @param oldestRequest no request before this one is unanswered
   * @param members the names of the nodes of its last term
   * @param held the ordinals of its dimensions, if it has a handover
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record NodeState(
      long sender,
      long oldestRequest,
      @Nullable RunMetadata metadata,
      @Nullable RunStatus status,
      List<String> members,
      @Nullable Handover handover,
      int[] held) {}

  /**
   * Has the node get ready to hold dimensions.
   *
   * @param inherits whether it keeps those that it has, for a leader that has been handed the run
   * @param save the number of the run's own save that the term goes on from, or 0
   */
  record Open(long seed, boolean inherits, long save) implements ToNode<Boolean> {}

  /**
   * All that the next leader needs, from one that leaves. {@code heirs} counts the nodes that get
   * it.
   */
  record Handover(
      long term, WorldSnapshot.Serialized rest, List<DimensionEntry.Info> entries, int heirs)
      implements ToNode<Boolean> {}

  /** Tells a node of a save that was begun before it joined, and so has no share of its own. */
  record NoteSave(RunMetadata metadata) implements ToNode<Boolean> {}

  /** Has the node interrupt its hooks, and start no more. */
  record Abandon() implements ToNode<Void> {}

  /**
   * The run is over for the node.
   *
   * @param failure what ended it, unless it was closed or has left
   * @param closing what went wrong as it was closed
   * @param noWorld why the final state is not here, if it is not
   * @param isAlone whether the cluster goes on without it
   */
  record End(
      @Nullable RunStatus status,
      @Nullable Throwable failure,
      @Nullable Throwable closing,
      WorldSnapshot.@Nullable Serialized world,
      String noWorld,
      boolean isAlone)
      implements ToNode<Boolean> {
    /** The end of one node that may not take part. */
    public static End refused(Throwable why) {
      return new End(null, why, null, null, "", true);
    }

    public static End failed(Throwable failure) {
      return new End(null, failure, null, null, "", false);
    }
  }
}
