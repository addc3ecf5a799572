package dev.orrery.cluster.internal.host;

import dev.orrery.cluster.ClusterNode;
import dev.orrery.cluster.internal.protocol.Want;
import dev.orrery.internal.base.Names;
import dev.orrery.runtime.internal.thread.Waiting;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** What a host can ask of its own node. */
record NodeHandle(Calls calls, Inputs inputs, Duration patience, Runnable afterLeaving)
    implements ClusterNode {
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

  @Override
  public String name() {
    return calls.home.name();
  }

  @Override
  public boolean hasClock() {
    return calls.home.window().isPresent();
  }

  @Override
  public Map<String, List<String>> placement() {
    Object answer =
        calls
            .home
            .wire()
            .bind(calls.call("placement", Want.Plain.PLACEMENT).answer(), Want.Layout.class);
    Map<String, List<String>> placement = new LinkedHashMap<>();
    ((Want.Layout) Objects.requireNonNull(answer))
        .nodes()
        .forEach(node -> placement.put(node.node(), List.copyOf(node.dimensions())));
    return Collections.unmodifiableMap(placement);
  }

  @Override
  public void awaitEnd() {
    calls.checkOutside("awaitEnd");
    Waiting.forReply(calls.requests.stopped.copy(), "awaitEnd");
    calls.throwIfFailed();
  }

  @Override
  public void leave() {
    calls.checkOutside("leave");
    inputs.refusing = true;
    try {
      awaitOutcomes();
      calls.ask("leave", Want.Plain.LEAVE, loan -> false);
    } finally {
      inputs.refusing = false;
    }
    afterLeaving.run();
  }

  @Override
  public String toString() {
    return "node " + Names.quote(name());
  }

  /** Nobody could be told of them once this node is gone. */
  private void awaitOutcomes() {
    for (long deadlineNanos = System.nanoTime() + patience.toNanos();
        !inputs.areAllAnswered();
        LockSupport.parkNanos(POLL_NANOS)) {
      Waiting.checkNotInterrupted("leave");
      if (System.nanoTime() - deadlineNanos > 0) {
        throw new IllegalStateException(
            "this node cannot leave while input of its host is unanswered; a message waits for a"
                + " tick");
      }
    }
  }
}
