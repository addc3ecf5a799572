package dev.orrery;

/** A listener's registration. It ends when it is closed, or when the simulation ends. */
public interface Subscription extends AutoCloseable {
  /** Drops the events that wait for the listener, and sends no more. A call under way goes on. */
  @Override
  void close();
}
