package dev.orrery.runtime.internal.watch;

import org.apache.pekko.actor.typed.ActorRef;

/** An actor, and the tally of its mailbox. All that is sent to it goes through here. */
public record Address<T>(ActorRef<T> actor, ActorTally tally) {
  public void tell(T message) {
    tally.posted();
    actor.tell(message);
  }
}
