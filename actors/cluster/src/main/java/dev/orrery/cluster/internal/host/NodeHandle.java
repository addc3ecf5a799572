package dev.orrery.cluster.internal.host;

import dev.orrery.cluster.ClusterNode;
import dev.orrery.cluster.internal.protocol.RemoteCall;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.failure.Failures;
import dev.orrery.runtime.internal.host.SimulationClient;
import dev.orrery.runtime.internal.thread.Waiting;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a host can ask of its own node. */
public record NodeHandle(SimulationClient simulation, ClusterConnection connection)
    implements ClusterNode {
  @Override
  public String name() {
    return connection.node.name();
  }

  @Override
  public boolean hasClock() {
    return connection.handle().isPresent();
  }

  @Override
  public Map<String, List<String>> placement() {
    Object layout =
        ask("placement", RemoteCall.Plain.PLACEMENT).orElseThrow(Failures::closed).get();
    Map<String, List<String>> placement = new LinkedHashMap<>();
    ((RemoteCall.Layout) Objects.requireNonNull(layout))
        .nodes()
        .forEach(node -> placement.put(node.node(), List.copyOf(node.dimensions())));
    return Collections.unmodifiableMap(placement);
  }

  @Override
  public void awaitEnd() {
    connection.checkOutside("awaitEnd");
    Waiting.forReply(connection.requests.stopped.copy(), "awaitEnd");
    throwIfFailed();
  }

  @Override
  public void leave() {
    connection.checkOutside("leave");
    long patienceNanos = connection.node.settings().all.closeTimeout().toNanos();
    try {
      // Nobody could get these outcomes once this node is gone.
      CompletableFuture<Boolean> drained = connection.inputs.drain();
      if (!drained.isDone()
          && !Waiting.forReply(
              drained.completeOnTimeout(false, patienceNanos, TimeUnit.NANOSECONDS), "leave")) {
        throw new IllegalStateException(
            "this node cannot leave while input of its host is unanswered; a message waits for a"
                + " tick");
      }
      ask("leave", RemoteCall.Plain.LEAVE);
    } finally {
      connection.inputs.reopen();
    }
    simulation.close();
  }

  @Override
  public String toString() {
    return "node " + Names.quote(name());
  }

  private Optional<Supplier<@Nullable Object>> ask(String method, RemoteCall call) {
    connection.checkOutside(method);
    if (connection.requests.end() == null) {
      Waiting.checkNotInterrupted(method);
    }
    Optional<Supplier<@Nullable Object>> answer =
        connection.ask(method, call, RemoteCall.Layout.class);
    if (answer.isEmpty()) {
      throwIfFailed();
    }
    return answer;
  }

  private void throwIfFailed() {
    simulation
        .failure()
        .ifPresent(
            failure -> {
              throw failure;
            });
  }
}
