package dev.orrery.runtime.internal.metrics;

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

  ActorMetrics(SimulationMetrics metrics, String role, String name) {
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

  /** A message has left the mailbox, with no work worth counting. */
  public void taken() {
    // This read may be stale only if the message was not counted.
    if (metrics.isOn() || mailboxSize > 0) {
      resize(-1);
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

  /** The actor starts on work that has waited that long in a queue which it shares. */
  public void beginAfter(long nanos) {
    if (metrics.isOn()) {
      synchronized (this) {
        waitedNanos += Math.max(0, nanos);
        beganNanos = System.nanoTime();
        busy = true;
      }
    }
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
    mailboxSize = Math.max(0, mailboxSize + change);
  }
}
