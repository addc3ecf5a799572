package dev.orrery.cluster.internal.protocol;

import dev.orrery.Listener;
import dev.orrery.Outcome;
import dev.orrery.internal.tick.EventLog;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a clock says to the host on one node. */
public sealed interface ToHost<R> extends Message<R> {
  /** The clock takes requests. The reply has all that are unanswered. */
  record Serve(RunStatus status, RunMetadata metadata) implements ToHost<List<ToClock.Request>> {}

  /** Responses in the order in which it happened, and the status since. */
  record ResponseBatch(RunStatus status, List<Item> items) implements ToHost<Boolean> {}

  /**
   * The world stands at a boundary for a request's reader, until the reply, which says whether its
   * condition holds.
   */
  record Lend(long request, RunStatus status) implements ToHost<Boolean> {}

  /** One response to a request. */
  sealed interface Item {
    long request();
  }

  /** A request is done. The answer's type follows from what was asked. */
  record Answered(
      long request,
      Outcome.Status status,
      @Nullable Object answer,
      String reason,
      @Nullable Throwable cause)
      implements Item {
    public static Answered with(long request, @Nullable Object answer) {
      return new Answered(request, Outcome.Status.DONE, answer, "", null);
    }
  }

  /** A request has ended with an exception. */
  record Threw(long request, Throwable thrown) implements Item {}

  /** A request to run has set the world running, or one for steps will be done at that tick. */
  record Accepted(long request, long endTick) implements Item {}

  /** An event for a listener. */
  record Emitted(long request, EventLog.NumberedEvent event) implements Item {}

  /** Events that a listener will not get. */
  record Missed(long request, Listener.Gap gap) implements Item {}

  /**
   * The next items of a listener, which wait for that save. The host keeps them, in case the leader
   * is lost between publishing the save and sending them.
   */
  record Held(long request, long save, List<Item> items) implements Item {}
}
