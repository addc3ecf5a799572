package dev.orrery.cluster.internal.host;

import dev.orrery.Event;
import dev.orrery.Listener;
import dev.orrery.cluster.internal.protocol.RemoteCall;
import dev.orrery.cluster.internal.protocol.RunStatus;
import dev.orrery.cluster.internal.protocol.ToHost;
import dev.orrery.cluster.internal.protocol.ToNode;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.host.ListenerQueue;
import dev.orrery.internal.tick.EventLog;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One listener of the host's. It outlasts any leader, and knows what it has heard before. */
final class RemoteListener<T extends Record> implements PendingRequests.Handler {
  final ListenerQueue<T> queue;

  private final PendingRequests requests;
  private Queue<ToHost.Item> held = new ArrayDeque<>();
  private long heldFor;
  private long number;
  private long lastTick = -1;
  private long lastSequence;

  RemoteListener(
      ClusterConnection connection,
      Class<T> type,
      Listener<T> listener,
      @Nullable Consumer<Runnable> executor) {
    requests = connection.requests;
    queue =
        new ListenerQueue<>(
            type,
            listener,
            connection.deliveries::execute,
            executor,
            connection.node.settings().all.listenerQueueLimit(),
            cancelled -> {
              requests.withdraw(number);
              connection.listeners.remove(this);
            });
  }

  void start(Class<T> type, boolean early) {
    number = requests.open(new RemoteCall.Listen(type.getName(), early), this);
  }

  @Override
  public void take(ToHost.Item item) {
    if (item instanceof ToHost.Held next) {
      held = new ArrayDeque<>(next.items());
      heldFor = next.save();
    } else {
      held.poll();
      pass(item);
    }
  }

  @Override
  public void resumeFrom(long save) {
    if (save >= heldFor) {
      held.forEach(this::pass);
      flush();
    }
    held = new ArrayDeque<>();
  }

  private void pass(ToHost.Item item) {
    if (item instanceof ToHost.Missed missed) {
      queue.miss(missed.gap());
    } else if (item instanceof ToHost.Emitted heard) {
      hear(heard.event());
    }
  }

  @Override
  public void flush() {
    queue.flush();
  }

  /** A failure of the cluster's own has no clock to tell of it. */
  @Override
  public void stop() {
    ToNode.End end = requests.end();
    RunStatus status = requests.status();
    if (end != null && end.failure() != null && status != null && status.failure() == null) {
      queue.offer(
          new EventLog.NumberedEvent(
              0,
              status.tick() + 1,
              0,
              Names.WORLD,
              new Event.SimulationFailed(String.valueOf(end.failure().getMessage())),
              false));
      queue.flush();
    }
  }

  private void hear(EventLog.NumberedEvent event) {
    if (event.tick() > lastTick || (event.tick() == lastTick && event.sequence() > lastSequence)) {
      lastTick = event.tick();
      lastSequence = event.sequence();
      queue.offer(event);
    } else {
      queue.offer(
          new EventLog.NumberedEvent(
              event.run(), event.tick(), event.sequence(), event.from(), event.value(), true));
    }
  }
}
