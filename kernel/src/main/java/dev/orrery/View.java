package dev.orrery;

import java.time.Duration;
import java.util.Optional;

/**
 * Tells one reader, such as a player's client, what changes in a part of the world. The first
 * update has all that is there. Each later one has what differs from the one before, so a reader
 * that is slow gets several ticks merged, and nothing queues up for it.
 *
 * <p>Any thread may use it, but not from inside a hook or a command. Polling the view of a {@link
 * LocalSimulation} is a use of that simulation, which is for one thread at a time. Only Orrery
 * implements this.
 */
public interface View extends AutoCloseable {
  /**
   * What has changed since the last update, or nothing if all is as it was. It may wait for the
   * tick under way to end.
   *
   * @throws IllegalStateException if the view is closed
   * @throws SimulationException if the simulation has failed
   */
  Optional<ViewUpdate> poll();

  /**
   * As {@link #poll()}, but it waits up to that long for a tick that changes something. It gives
   * nothing if the view is closed meanwhile.
   *
   * @throws IllegalStateException if the simulation is closed, and the view has shown its last
   *     state
   */
  Optional<ViewUpdate> poll(Duration timeout) throws InterruptedException;

  /**
   * Ends the view, whose memory is free by the next poll of any other. Closing again does nothing.
   */
  @Override
  void close();
}
