package dev.orrery.runtime.internal.metrics;

import org.apache.pekko.actor.typed.ActorRef;

/** An actor, and the metrics of its mailbox. All that is sent to it goes through here. */
public record MeteredRef<T>(ActorRef<T> actor, ActorMetrics metrics) {
  public void tell(T message) {
    metrics.posted();
    actor.tell(message);
  }
}
