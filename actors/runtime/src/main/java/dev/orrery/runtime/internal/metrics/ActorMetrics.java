package dev.orrery.runtime.internal.metrics;

import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One actor's mailbox and work, as its senders and it itself count them. That needs no mailbox type
 * in a host's configuration. The time waited is the mailbox's size summed over time, so no message
 * needs a timestamp. Senders and readers are on other threads, so it has a lock.
 */
public final class ActorMetrics {
  public final String role;
  public final String name;

  private final SimulationMetrics metrics;

  /** The size of a queue that stands for the mailbox, or null if the messages are counted. */
  private final @Nullable IntSupplier depth;

  private int mailboxSize;
  private long resizedNanos;
  private long waitedNanos;
  private long processed;
  private long busyNanos;
  private @Nullable Reading fromShards;

  // Only the actor writes these.
  private boolean busy;
  long beganNanos;
  long endedNanos;

  /**
   * The figures at one moment. The times include the work and the waits that are under way.
   *
   * @param runningNanos how long the message in hand has taken so far
   */
  public record Reading(
      int mailboxSize, long waitedNanos, long processed, long busyNanos, long runningNanos) {}

  ActorMetrics(SimulationMetrics metrics, String role, String name, @Nullable IntSupplier depth) {
    this.depth = depth;
    this.metrics = metrics;
    this.role = role;
    this.name = name;
  }

  /** A message is about to be sent. */
  public void posted() {
    if (metrics.isOn()) {
      resize(1);
    }
  }

  /** The {@link #depth} has changed. */
  public void noteDepth() {
    if (metrics.isOn() || mailboxSize > 0) {
      resize(0);
    }
  }

  /** The actor starts on a message of its mailbox. It says whether that is being timed. */
  public boolean begin() {
    if (metrics.isOn() || mailboxSize > 0) {
      synchronized (this) {
        resize(-1);
        beganNanos = resizedNanos;
        busy = true;
      }
    }
    return busy;
  }

  public void end() {
    if (busy) {
      synchronized (this) {
        endedNanos = System.nanoTime();
        busyNanos += endedNanos - beganNanos;
        processed++;
        busy = false;
      }
    }
  }

  /** Takes the figures of an actor on another node. */
  synchronized void mirror(Reading reading) {
    fromShards = reading;
  }

  public synchronized Reading read() {
    if (fromShards != null) {
      return fromShards;
    }
    resize(0);
    long runningNanos = busy ? resizedNanos - beganNanos : 0;
    return new Reading(mailboxSize, waitedNanos, processed, busyNanos + runningNanos, runningNanos);
  }

  private synchronized void resize(int change) {
    long nowNanos = System.nanoTime();
    waitedNanos += mailboxSize * (nowNanos - resizedNanos);
    resizedNanos = nowNanos;
    // A message may have been sent before the watch was on.
    mailboxSize = depth != null ? depth.getAsInt() : Math.max(0, mailboxSize + change);
  }
}
