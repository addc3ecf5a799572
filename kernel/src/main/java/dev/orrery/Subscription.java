package dev.orrery;

/** A listener's place with a simulation. It ends with the simulation, if not before. */
public interface Subscription extends AutoCloseable {
  /** Drops the events that wait for the listener, and sends no more. A call under way goes on. */
  @Override
  void close();
}
