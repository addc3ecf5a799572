package dev.orrery.cluster.internal.leader;

import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.RunStatus;
import dev.orrery.cluster.internal.protocol.ToHost;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.runtime.internal.thread.Daemons;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.pekko.actor.ActorRef;
import org.jspecify.annotations.Nullable;

/** Gathers the news for each host, and sends it with the status, on a thread of its own. */
final class ResponseSender {
  /** How often a host that has no news is told of a change in the status. */
  private static final long STATUS_MILLIS = 50;

  private final TermChannel channel;
  private final Supplier<RunStatus> status;
  private final Consumer<Throwable> onTrouble;
  private final ScheduledExecutorService thread = Daemons.timer("orrery-tidings");
  private final Map<ActorRef, Queue<ToHost.Item>> unsent = new ConcurrentHashMap<>();
  private final AtomicBoolean isDue = new AtomicBoolean();
  private @Nullable RunStatus lastToAll;

  ResponseSender(TermChannel channel, Supplier<RunStatus> status, Consumer<Throwable> onTrouble) {
    this.channel = channel;
    this.status = status;
    this.onTrouble = onTrouble;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It runs until its thread is shut down.
  void start() {
    thread.scheduleWithFixedDelay(
        () -> guarded(this::sendIfChanged), STATUS_MILLIS, STATUS_MILLIS, TimeUnit.MILLISECONDS);
  }

  void admit(ActorRef host) {
    unsent.put(host, new ConcurrentLinkedQueue<>());
  }

  void dismiss(ActorRef host) {
    unsent.remove(host);
  }

  void post(ActorRef host, ToHost.Item item) {
    Queue<ToHost.Item> queue = unsent.get(host);
    if (queue != null) {
      queue.add(item);
      if (isDue.compareAndSet(false, true)) {
        try {
          thread.execute(() -> guarded(this::sendNews));
        } catch (RejectedExecutionException e) {
          // The term is over.
        }
      }
    }
  }

  /** Sends it on this thread, so that it is ahead of all that this sends next. */
  synchronized void postNow(ActorRef host, ToHost.Item item) {
    Queue<ToHost.Item> queue = unsent.get(host);
    if (queue != null) {
      queue.add(item);
      channel.tell(host, responsesOf(queue));
    }
  }

  /** Waits until each host has taken all that was posted by now. */
  void settle() {
    List<CompletableFuture<Reply>> taken = new ArrayList<>();
    synchronized (this) {
      unsent.forEach((host, queue) -> taken.add(channel.ask(host, responsesOf(queue))));
    }
    taken.forEach(TermChannel::await);
  }

  void close() {
    thread.shutdownNow();
  }

  private synchronized void sendNews() {
    isDue.set(false);
    unsent.forEach(
        (host, queue) -> {
          if (!queue.isEmpty()) {
            channel.tell(host, responsesOf(queue));
          }
        });
  }

  private synchronized void sendIfChanged() {
    RunStatus now = status.get();
    if (lastToAll == null || !now.saysTheSameAs(lastToAll)) {
      lastToAll = now;
      unsent.forEach((host, queue) -> channel.tell(host, responsesOf(queue)));
    }
  }

  /** The status is taken last, so that it covers all that the items speak of. */
  private ToHost.ResponseBatch responsesOf(Queue<ToHost.Item> queue) {
    List<ToHost.Item> items = new ArrayList<>();
    for (int left = queue.size(); left > 0; left--) {
      items.add(queue.remove());
    }
    return new ToHost.ResponseBatch(status.get(), items);
  }

  private void guarded(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException | Error thrown) {
      onTrouble.accept(thrown);
    }
  }
}
