package dev.orrery.runtime;

import java.time.Duration;

/** What a simulation has done since it was started. It does not change once it is taken. */
public interface Stats {
  /** Ticks finished. */
  long ticks();

  /** Ticks that a paced world gave up catching up on. The world's tick does not count them. */
  long skippedTicks();

  /** Entities that teleported. It is the sum of those that arrived and those that returned. */
  long departed();

  /** Entities that reached their destination. */
  long arrived();

  /** Entities that were turned back. */
  long returned();

  /** How long the last tick took, with no wait for its turn. It is zero before the first. */
  Duration lastTickTime();
}
