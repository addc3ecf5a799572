package dev.orrery.cluster.internal.protocol;

import dev.orrery.internal.tick.DimensionEntry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a clock says to a node as a whole. */
public sealed interface ToNode extends Message {
  /** Asks whether a node will take part in a world that is described thus. It is of no term. */
  record Hello(String from, List<String> description, List<String> takenNames) implements ToNode {}

  /** Ends the node's term, and begins this message's. */
  record StartTerm() implements ToNode {}

  /**
   * Has the node get ready to hold dimensions.
   *
   * @param inherits whether it keeps those that it has, for a clock that was handed over
   */
  record Open(int node, long seed, boolean inherits) implements ToNode {}

  /** All that the next clock needs, from one that leaves. */
  record Handover(long term, SerializedWorld rest, List<DimensionEntry.Info> entries, int heirs)
      implements ToNode {}

  /** Has the node interrupt its hooks, and start no more. */
  record Abandon() implements ToNode {}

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
      @Nullable SerializedWorld world,
      String noWorld,
      boolean isAlone)
      implements ToNode {
    /** The end of one node that may not take part. */
    public static End refused(Throwable why) {
      return new End(null, why, null, null, "", true);
    }

    public static End failed(Throwable failure) {
      return new End(null, failure, null, null, "", false);
    }
  }
}
