package dev.orrery.cluster.internal.leader;

import dev.orrery.cluster.internal.protocol.NodeId;
import dev.orrery.cluster.internal.protocol.RunStatus;
import dev.orrery.cluster.internal.protocol.ToHost;
import dev.orrery.cluster.internal.transport.TermChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the responses for each host, and sends them in batches with the run's status. Any thread
 * may post. The lock keeps one host's batches in the order of their responses.
 */
final class ResponseSender {
  private final TermChannel channel;
  private final Supplier<RunStatus> status;
  private final Runnable requestFlush;
  private final Map<NodeId, Queue<ToHost.Item>> unsent = new ConcurrentHashMap<>();

  /** The batches that a {@link #settle} waits for. */
  private final List<Awaited> awaited = new ArrayList<>();

  private final AtomicBoolean isDue = new AtomicBoolean();
  private @Nullable RunStatus lastToAll;

  private record Awaited(NodeId host, CompletableFuture<Boolean> taken) {}

  /** {@code requestFlush} has {@link #flush} called soon, on another thread. */
  ResponseSender(TermChannel channel, Supplier<RunStatus> status, Runnable requestFlush) {
    this.channel = channel;
    this.status = status;
    this.requestFlush = requestFlush;
  }

  void admit(NodeId host) {
    unsent.put(host, new ConcurrentLinkedQueue<>());
  }

  /** A host that has left may never answer, and must not fail a save by that. */
  synchronized void dismiss(NodeId host) {
    unsent.remove(host);
    awaited.stream()
        .filter(batch -> batch.host.equals(host))
        .forEach(batch -> batch.taken.complete(true));
  }

  void post(NodeId host, ToHost.Item item) {
    Queue<ToHost.Item> queue = unsent.get(host);
    if (queue != null) {
      queue.add(item);
      if (isDue.compareAndSet(false, true)) {
        requestFlush.run();
      }
    }
  }

  /** Sends it on this thread, so that it is ahead of all that this sends next. */
  synchronized void postNow(NodeId host, ToHost.Item item) {
    Queue<ToHost.Item> queue = unsent.get(host);
    if (queue != null) {
      queue.add(item);
      channel.tell(host, batchOf(queue));
    }
  }

  /** Waits until each host has taken all that was posted by now. */
  void settle() {
    List<Awaited> own = new ArrayList<>();
    synchronized (this) {
      unsent.forEach(
          (host, queue) -> own.add(new Awaited(host, channel.ask(host, batchOf(queue)))));
      awaited.removeIf(batch -> batch.taken.isDone());
      awaited.addAll(own);
    }
    own.forEach(batch -> TermChannel.await(batch.taken));
  }

  synchronized void flush() {
    isDue.set(false);
    unsent.forEach(
        (host, queue) -> {
          if (!queue.isEmpty()) {
            channel.tell(host, batchOf(queue));
          }
        });
  }

  /** Sends the status to every host, if it has changed since it last went to all. */
  synchronized void broadcastStatus() {
    RunStatus now = status.get();
    if (lastToAll == null || !now.saysTheSameAs(lastToAll)) {
      lastToAll = now;
      unsent.forEach((host, queue) -> channel.tell(host, batchOf(queue)));
    }
  }

  /** The status is taken last, so that it covers all that the items speak of. */
  private ToHost.ResponseBatch batchOf(Queue<ToHost.Item> queue) {
    List<ToHost.Item> items = new ArrayList<>();
    for (int left = queue.size(); left > 0; left--) {
      items.add(queue.remove());
    }
    return new ToHost.ResponseBatch(status.get(), items);
  }
}
