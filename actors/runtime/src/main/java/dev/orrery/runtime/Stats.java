package dev.orrery.runtime;

import java.time.Duration;

/** What a simulation has done since it was started. It does not change once it is taken. */
public interface Stats {
  /** How many ticks have finished. */
  long ticks();

  /** How many ticks a paced world fell behind and gave up. The tick number does not count them. */
  long skippedTicks();

  /** How many entities teleported: the sum of {@link #arrived} and {@link #returned}. */
  long departed();

  /** How many teleporting entities reached their destination. */
  long arrived();

  /** How many teleporting entities were refused, and came back. */
  long returned();

  /** How long the last tick took, without the wait for pacing. It is zero before the first. */
  Duration lastTickTime();
}
