package dev.orrery.runtime.internal.metrics;

import org.apache.pekko.actor.typed.ActorRef;

/** An actor, and the metrics of its mailbox. All that is sent to it goes through here. */
public record MeteredRef<T>(ActorRef<T> actor, ActorMetrics tally) {
  public void tell(T message) {
    tally.posted();
    actor.tell(message);
  }
}
